"""Writes a ruleset as commented YAML, for a family to edit."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence

from gravhund_cli.base.remedies import Run
from gravhund_cli.base.words import printable
from gravhund_cli.clauses.own_rules import own_rule_statement
from gravhund_cli.engine.board import BLANK, UNKNOWN, Board
from gravhund_cli.engine.own_rules import OwnRule, Then, When
from gravhund_cli.engine.rules import HOUSE_RULES, QUESTIONS, Rules, value_to_json
from gravhund_cli.game.learned_board import Disagreement
from gravhund_cli.text.voice import Voice

_FIELDS_A_LINE = 10
# Other readers of YAML take `2026` for a number, and `no` for false.
_PLAIN_WORD = re.compile(
    r"(?!(?:y|n|yes|no|on|off|true|false|null)$)[^\W\d][\w./-]*", re.IGNORECASE
)


def ruleset_file(
    voice: Voice,
    name: str,
    extends: str,
    base: Rules,
    learned: Rules | None,
    disagreements: Sequence[Disagreement],
) -> str:
    """Returns the text of a ruleset file that extends `base`, with what was `learned` from games.

    Every key is there, commented out if it is as in `base`. No space follows that `#`, since one
    left behind would be wrong indentation.
    """

    def setting(key: str) -> str:
        is_changed = learned is not None and key in learned.differences(base)
        value = value_to_json((learned or base).setting(key))
        return f"{'' if is_changed else '#'}{key}: {_yaml(value)}"

    lines = [*_comment(voice.say("template.intro")), f"name: {_yaml(name)}"]
    lines.append(f"extends: {_yaml(extends)}")
    if learned and learned.description not in (None, base.description):
        lines.append(f"description: {_yaml(learned.description)}")
    else:
        lines.append(f"#description: {voice.say('template.description')}")
    for key in HOUSE_RULES:
        lines += ["", *_comment(voice.say(f"settings.{key}.help"))]
        lines += _own_rules(voice, base, learned) if key == "own_rules" else [setting(key)]
    lines += [
        "",
        *_comment(voice.say("template.readings", explain=Run("rules explain"))),
        "readings:",
    ]
    for question, answers in QUESTIONS.items():
        title = voice.say(f"rules.{question}.title")
        lines += _comment(voice.say("template.answers", title=title, answers=answers), "  ")
        lines.append(f"  {setting(question)}")
    lines += ["", *_comment(voice.say("template.board"))]
    for disagreement in disagreements:
        lines += _comment(disagreement_in_words(voice, disagreement))
    board = _board(voice, (learned or base).board)
    lines += board if learned else (f"#{line}" for line in board)
    return "\n".join(lines) + "\n"


def disagreement_in_words(voice: Voice, disagreement: Disagreement) -> str:
    """Returns a sentence on a field whose paw print the logs disagree about."""
    seen = [voice.say("template.seen", file=f, paw=paw) for f, paw in disagreement.paws.items()]
    return voice.say(
        "template.disagreement", lane=disagreement.lane, field=disagreement.field, seen=seen
    )


def _own_rules(voice: Voice, base: Rules, learned: Rules | None) -> list[str]:
    """Returns the lines for `own_rules`. With no rule to show, an example is commented out."""
    own_rules = (learned or base).own_rules
    is_changed = own_rules != base.own_rules
    if is_changed and not own_rules:
        return ["own_rules: []"]
    example = OwnRule(
        name=voice.say("template.example_rule"),
        when=When(beside=True),
        then=Then(who="beside", go_to=0),
    )
    lines = ["own_rules:"]
    for rule in own_rules or [example]:
        lines += _comment(voice.tell(own_rule_statement(rule)), "  ")
        name, *rest = (f"{key}: {_yaml(value)}" for key, value in value_to_json(rule).items())
        lines += [f"  - {name}", *(f"    {line}" for line in rest)]
    return lines if is_changed else [f"#{line}" for line in lines]


def _comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, 88, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")


def _yaml(value: object) -> str:
    """Returns a value as YAML, quoted unless it is a word that no reader could mistake."""
    if isinstance(value, str) and _PLAIN_WORD.fullmatch(value):
        return value
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_yaml(item)}" for key, item in value.items()) + "}"
    return printable(json.dumps(value, ensure_ascii=False))


def _board(voice: Voice, board: Board) -> Iterator[str]:
    spelling = {BLANK: voice.say("template.blank"), UNKNOWN: voice.say("template.unknown")}
    yield "board:"
    yield "  lanes:"
    for colour in board.colours:
        fields = [_yaml(spelling.get(paw, paw)) for paw in board.lanes[colour]]
        yield f"    {_yaml(colour)}: ["
        for first in range(0, len(fields), _FIELDS_A_LINE):
            row = fields[first : first + _FIELDS_A_LINE]
            yield f"      {', '.join(row)},  # {first + 1}-{first + len(row)}"
        yield "    ]"
