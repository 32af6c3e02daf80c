"""Where the shipped data lies: inside the package when installed, else in the checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent

SCHEMAS = _DATA / "schemas"
RULESETS = _DATA / "rulesets"
DEMO_GAME = _DATA / "fixtures" / "demo.jsonl"

CATALOGUES = PACKAGE / "text" / "catalogues"
