"""Loads rulesets by name or path, follows `extends`, and applies `KEY=VALUE` settings."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import islice, zip_longest
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gravhund_cli.base.errors import InvalidRuleset, WrongUsage
from gravhund_cli.base.files import RULESETS, read_file
from gravhund_cli.base.limits import MAX_LOG_BYTES
from gravhund_cli.base.messages import Fault, Message
from gravhund_cli.base.schema import MOST_FAULTS, first_fault, schema_faults
from gravhund_cli.base.words import find_word, nearest_word, normalise, shorten, tidy
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import (
    HOUSE_RULES,
    PUBLISHED,
    QUESTIONS,
    SETTINGS,
    Rules,
    first_inconsistency,
    inconsistencies,
)
from gravhund_cli.log.reader import Log, looks_like_log, parse_log
from gravhund_cli.rulesets.document import Document

if TYPE_CHECKING:
    from gravhund_cli.rulesets.model import RulesetFile

STANDARD = "standard"
MAX_CHAIN = 16


def load_rules(reference: str, of_log: Callable[[Log], Rules] = attrgetter("rules")) -> Rules:
    """Returns the ruleset with that shipped name or path.

    `of_log` gives the rules of a log that is named or extended. What a user names goes through
    `game.learned_board.load_as_learned`, since it takes a replay to know them.
    """
    path = _locate(reference, Path())
    if path is None:
        raise WrongUsage("rulesets.unknown", **_unknown_name_values(reference))
    return _load(path, (), of_log)


def is_log(reference: str) -> bool:
    """Whether the name or path leads to a log, and not to a ruleset file."""
    path = _locate(reference, Path())
    return path is not None and looks_like_log(read_file(path, MAX_LOG_BYTES))


class Choice(NamedTuple):
    """A key of a ruleset, and the value that was chosen for it as JSON has it."""

    key: str
    value: Any

    def __str__(self) -> str:
        """Returns it as it is typed: `KEY=VALUE`."""
        key, value = self
        return f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"


def with_settings(rules: Rules, settings: Sequence[Choice]) -> Rules:
    """Returns the rules with those keys changed, all at once since one may need another."""
    document = Document("--set", {})
    with _as_wrong_usage():
        for key, value in settings:
            place = document.data.setdefault("readings", {}) if key in QUESTIONS else document.data
            place[key] = value
        file = _valid_part(document)
        changed = _lay_over(rules, document, file).renamed_from(rules)
    return replace(
        changed, name=file.name or changed.name, description=file.description or changed.description
    )


def parse_setting(setting: str) -> Choice:
    """Returns what a `KEY=VALUE` text chooses, or raises if that key cannot have that value.

    Whether it suits other keys is not checked.
    """
    with _as_wrong_usage():
        key, value = _split_setting(setting)
        document = Document("--set", {key: value} if key in HOUSE_RULES else {})
        _valid_part(document)
        if document.faults:
            raise document.error(*document.faults)
    return Choice(key, value)


def check_fits(rules: Rules) -> Rules:
    """Returns the rules, or refuses them if they do not fit a board that came from elsewhere."""
    if fault := first_inconsistency(rules):
        raise WrongUsage("setup.rules_do_not_fit", name=rules.name, cause=fault.cause)
    return rules


def on_board_of(lender: Rules, rules: Rules, settings: Sequence[Choice] = ()) -> Rules:
    """Returns the rules on the lender's board and with its `spans`, and any `settings` changed.

    It refuses rules that do not fit there.
    """
    rules = replace(rules, board=lender.board, spans=None)
    rules = with_settings(rules, settings) if settings else check_fits(rules)
    if "spans" in dict(settings):
        return rules
    return rules.with_board_of(lender)  # last, for the spans to reach `max_pieces`


def unknown_board(colours: Sequence[str], fields: int) -> Board:
    """Returns a board to be learned, checked as one in a ruleset file would be."""
    normalised = [normalise(colour) for colour in colours]
    if fault := first_fault({"fields": fields, "colours": normalised}, "ruleset", "BoardFile"):
        raise WrongUsage("setup.bad_board", cause=fault.message)
    return Board.unknown(tuple(normalised), fields)


def shipped_rulesets() -> dict[str, Path]:
    """Returns the path of each ruleset that ships, by name, `standard` first."""
    paths = sorted(RULESETS.glob("*.yaml"), key=lambda path: (path.stem != STANDARD, path.stem))
    return {path.stem: path for path in paths}


def is_example(board: Board, but_for: int = 0) -> bool:
    """Whether this is our own made-up board, which nobody should take for the publisher's.

    It may differ from that in `but_for` fields.
    """
    example = _example_lanes()
    if not but_for or board.lanes.keys() != example.keys():
        return board.lanes == example
    pairs = (pair for lane in example for pair in zip_longest(example[lane], board.lanes[lane]))
    return sum(ours != theirs for ours, theirs in pairs) <= but_for


def _locate(reference: str, folder: Path) -> Path | None:
    """Returns the shipped ruleset of that name, else the file in `folder`, else None."""
    shipped = shipped_rulesets()
    if name := find_word(reference, shipped):
        return shipped[name]
    return folder / reference if reference and os.path.exists(folder / reference) else None


def _unknown_name_values(reference: str) -> dict[str, Any]:
    names = list(shipped_rulesets())
    files = [name for name in (f"{reference}.yaml", f"{reference}.yml") if os.path.exists(name)]
    nearest = files[0] if files else nearest_word(Path(reference).stem, names)
    return {"name": shorten(reference, 200), "names": names, "nearest": nearest}


def _load(path: Path, chain: tuple[Path, ...], of_log: Callable[[Log], Rules]) -> Rules:
    """Loads a ruleset over the one that it extends. `chain` holds the files that led here."""
    data = read_file(path, MAX_LOG_BYTES)
    if looks_like_log(data):
        return of_log(parse_log(data, str(path)))
    document = _parse(data, str(path))
    file = _valid_part(document)
    if path == shipped_rulesets()[STANDARD]:
        base = Rules(name=STANDARD, board=Board((), {}))
    else:
        base = _load(_parent_path(document, file, (*chain, path)), (*chain, path), of_log)
    name = file.name or tidy(path.stem)
    return _lay_over(replace(base, name=name, description=file.description), document, file)


def _parse(data: bytes, file: str) -> Document:
    from gravhund_cli.rulesets.yaml_reader import parse_document  # a roll should not wait for yaml

    return parse_document(data, file)


def _parent_path(document: Document, file: "RulesetFile", chain: tuple[Path, ...]) -> Path:
    """Returns the path of the ruleset extended. Refuses a circle, or too long a chain."""
    parent = _locate(file.extends, chain[-1].parent)
    if parent is None:
        cause = Message("rulesets.unknown", **_unknown_name_values(file.extends))
    elif any(os.path.samefile(parent, path) for path in chain):
        cause = Message("rulesets.circle", files=" → ".join(p.name for p in (*chain, parent)))
    elif len(chain) > MAX_CHAIN:
        cause = Message("rulesets.chain_too_long", limit=MAX_CHAIN)
    else:
        return parent
    raise document.error(*document.faults, Fault(("extends",), cause))


def _valid_part(document: Document) -> "RulesetFile":
    """Returns what fits the schema. It notes the faults in the document, and takes their keys out
    so that the rest can be checked too."""
    from gravhund_cli.rulesets.model import ruleset_file  # pydantic is slow to load

    found = list(schema_faults(document.data, "ruleset"))
    for fault in found:
        if len(fault.path) == 1 and fault.path[0] in QUESTIONS:
            fault = Fault(fault.path, Message("rulesets.belongs_under_readings"))
        document.faults.append(fault)
        if fault.path:
            document.data.pop(fault.path[0], None)
    if found and first_fault(document.data, "ruleset"):
        raise document.error(*document.faults)
    return ruleset_file(document.data)


def _lay_over(base: Rules, document: Document, file: "RulesetFile") -> Rules:
    """Returns `base` with what the file changes, or raises all of the document's faults."""
    rules = replace(base, **{k: getattr(file, k) for k in HOUSE_RULES if k in document.data})
    for question, answer in document.data.get("readings", {}).items():
        rules = rules.with_answer(question, answer)
    if file.board:
        rules = replace(rules, board=file.board.board(base.board.colours))
    unread = {fault.path[:1] for fault in document.faults if fault.path}
    for fault in islice(inconsistencies(rules), MOST_FAULTS):
        if file.board and file.board.track and fault.path[:2] == ("board", "lanes"):
            fault = Fault(("board", "track", *fault.path[3:]), fault.cause)
        if fault.other_path[:1] not in unread:
            document.faults.append(fault)
    if document.faults:
        raise document.error(*document.faults)
    return rules


@contextmanager
def _as_wrong_usage() -> Iterator[None]:
    try:
        yield
    except InvalidRuleset as error:
        raise WrongUsage("usage.bad_setting", causes=error.message.values["causes"]) from None


def _split_setting(setting: str) -> tuple[str, Any]:
    typed_key, equals, text = tidy(setting).partition("=")
    key = normalise(typed_key).removeprefix("readings.")
    keys = (*SETTINGS, "name", "description")
    if not equals or key not in keys:
        nearest = nearest_word(key, keys)
        raise WrongUsage(
            "usage.no_such_setting", word=shorten(setting), nearest=nearest, keys=SETTINGS
        )
    if key in ("name", "description"):
        return key, text.strip()
    takes_a_list = key in HOUSE_RULES and not isinstance(getattr(PUBLISHED, key), int | str)
    is_whole = text.lstrip().startswith("[") or normalise(text) == "null"
    if takes_a_list and not is_whole and (key != "own_rules" or "{" in text):
        text = f"[{text}]"
    return key, _parse(f"{key}: {text}".encode(), "--set").data[key]


@cache
def _example_lanes() -> dict[str, tuple[str, ...]]:
    """Returns the example board's lanes, read directly: every verdict asks, and should not have to
    load pydantic for it."""
    import yaml

    data = (RULESETS / f"{STANDARD}.yaml").read_bytes()
    lanes = yaml.load(data, getattr(yaml, "CBaseLoader", yaml.BaseLoader))["board"]["lanes"]
    return {colour: tuple(lane) for colour, lane in lanes.items()}
