import copy
import hashlib
import json
import re
from pathlib import Path
from random import Random

import pytest
import yaml
from jsonschema import Draft202012Validator

from gravhund_cli.base.schema import fast_validator
from gravhund_cli.log.events import EVENT_CLASSES
from gravhund_cli.log.formats import NEWEST, schema_fault
from schemas.generate import FROZEN, newest_format, schema_files
from tests.support.running import FIXTURES, ROOT, ok

FROZEN_DIGESTS = [
    "9552711f927798d42736c2724932d701e0cf68475efc4b1c98f42a38f42a07b0",
    "e2dc07c2207864eda860c4049d3664eff821c1f5d8739febfb4f2e9c63978038",
    "8d22d5b5b56ecd76520992251809f78c889e25ea3d4c3d133c5eebe8803edaec",
    "1b839689006bc86cad7e9e5524474c15bc7af4824e9d8026407df30e9a52f9ad",
]

ODD_VALUES = [None, True, 0, 1, 7, 21, -1, 201, 10**6, 10**6 + 1, [], {}, [1], ["rød"], {"a": "b"}]
ODD_VALUES += [
    "",
    "4",
    "rød",
    "Rød",
    "rød\n",
    "blank",
    "unknown",
    "tom",
    "-",
    "a-b",
    "x" * 21,
    "😀" * 40,
]
ODD_VALUES += [
    "😀" * 41,
    "\x1b",
    "\x85",
    "keep",
    "exact",
    "rolled",
    "f" * 64,
    "f" * 64 + "\n",
    "F" * 64,
]
ODD_VALUES += [
    "2026-12-24T15:00:00Z",
    "2026-12-24T15:00:00Z\n",
    "2026-13-24T15:00:00Z",
    "٢026-12-24T15:00:00Z",
]

EVERY_EVENT = [
    json.loads(line)
    for log in (
        "format-1/every-event",
        "format-2/every-event",
        "format-2/house-rules",
        "format-3/every-event",
        "format-3/own-rules",
        "format-4/every-event",
    )
    for line in (FIXTURES / f"{log}.jsonl").read_bytes().splitlines()
]


def authority(name):
    return Draft202012Validator(ok(f"schema {name}").json)


def mutated(value, random):
    value = place = copy.deepcopy(value)
    while True:
        key = random.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (place[key] and isinstance(place[key], dict | list) and random.random() < 0.8):
            break
        place = place[key]
    match random.randrange(5):
        case 0:
            del place[key]
        case 1 if isinstance(place, dict):
            place[random.choice(["paw", "front", "at", "reason", "x", "Å"])] = random.choice(
                ODD_VALUES
            )
        case _:
            place[key] = random.choice(ODD_VALUES)
    return value


@pytest.mark.parametrize(("name", "text"), schema_files().items(), ids=schema_files())
def test_the_published_schemas_are_fresh_and_valid(name, text):
    published = json.loads((ROOT / "schemas" / name).read_bytes())
    assert published == json.loads(text), "run: python schemas/generate.py"
    Draft202012Validator.check_schema(json.loads(text))


def test_a_released_format_is_never_changed():
    files = [ROOT / "schemas" / "formats" / f"{n}.schema.json" for n in range(1, FROZEN + 1)]
    assert [hashlib.sha256(path.read_bytes()).hexdigest() for path in files] == FROZEN_DIGESTS


def test_the_model_has_nothing_that_the_newest_format_lacks():
    """A rule or event that is added to a released format, and not to a new one, fails here."""
    newest = json.loads((ROOT / "schemas" / "formats" / f"{NEWEST}.schema.json").read_bytes())
    assert newest_format() == newest


@pytest.mark.slow
def test_the_fast_validator_agrees_with_jsonschema_on_events():
    assert {event["type"] for event in EVERY_EVENT} == set(EVENT_CLASSES)
    random, whole_file, verdicts = Random(1), authority("event"), []
    for event in EVERY_EVENT * 40:
        odd = mutated(event, random)
        verdicts.append(whole_file.is_valid(odd))
        assert fast_validator("event")(odd) == (schema_fault(odd) is None) == verdicts[-1], odd
    assert 0.05 < sum(verdicts) / len(verdicts) < 0.9


@pytest.mark.slow
def test_the_fast_validator_agrees_with_jsonschema_on_rulesets():
    random, whole_file = Random(2), authority("ruleset")
    for path in sorted((ROOT / "rulesets").iterdir()):
        ruleset = yaml.safe_load(path.read_bytes())
        assert whole_file.is_valid(ruleset)
        for odd in (mutated(ruleset, random) for _ in range(100)):
            assert fast_validator("ruleset")(odd) == whole_file.is_valid(odd), odd


def test_what_rules_new_writes_and_the_docs_show_fits_the_published_schema():
    ok("new g.jsonl --player A --player B --fields 3 --colours no,ja --set past_line=safe")
    texts = []
    for number, flags in enumerate(["", "--lang en", "--from-log g.jsonl", "--extends madskaal"]):
        ok(f"rules new {number}.yaml {flags}")
        written = Path(f"{number}.yaml").read_text("utf-8")
        texts += [written, re.sub(r"(?m)^( *)#(?! \S)", r"\1", written)]
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        shown = r"(?ms)^(?:```yaml|\$ cat \S+yaml)\n(.*?)^(?:```|\$ )"
        texts += re.findall(shown, page.read_text("utf-8"))
    assert len(texts) >= 12
    for text in texts:
        authority("ruleset").validate(yaml.safe_load(text))


@pytest.mark.parametrize("name", ["event", "ruleset"])
def test_the_schemas_have_nothing_that_a_strict_validator_refuses(name):
    """ajv's strict mode wants every required key named, and knows no `format` by itself."""

    def check(schema):
        assert set(schema.get("required", ())) <= set(schema.get("properties", ()))
        assert not isinstance(schema.get("format"), str)
        return schema

    json.loads(ok(f"schema {name}").out, object_hook=check)
