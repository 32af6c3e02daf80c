"""Makes one ruleset of several, as `--rules A --rules B` asks for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_TEXT
from gravhund_cli.base.messages import Fault, Message
from gravhund_cli.base.schema import first_fault, quote_json
from gravhund_cli.engine.rules import (
    PUBLISHED,
    QUESTIONS,
    Rules,
    first_inconsistency,
    value_to_json,
)
from gravhund_cli.rulesets.loader import is_example

_ADD_UP = ("specials", "own_rules")


def combined(rulesets: Sequence[Rules]) -> Rules:
    """Returns rules with all that each of these changes in the published game.

    Specials and own rules add up, in the order given. It refuses rulesets that disagree.
    """
    if len(rulesets) == 1:
        return rulesets[0]
    rules = reduce(_with_changes_of, rulesets)
    rules = rules.with_board_of(rules)  # one's `spans` must reach another's `max_pieces`
    lists = {key: value_to_json(rules.setting(key)) for key in _ADD_UP}
    if fault := first_fault(lists, "ruleset") or first_inconsistency(rules):
        raise _refusal(rulesets, fault)
    return rules


def _with_changes_of(one: Rules, other: Rules) -> Rules:
    """Returns `one` with the other's board and house rules, under both their names."""
    rules = one
    if not is_example(other.board):
        if not is_example(one.board) and one.board.lanes != other.board.lanes:
            raise _refusal([one, other], Fault((), Message("rulesets.two_boards")))
        rules = replace(rules, board=other.board)
    for key in other.differences(PUBLISHED):
        ours, theirs = one.setting(key), other.setting(key)
        if key in _ADD_UP:
            theirs = (*ours, *(item for item in theirs if item not in ours))
        elif key in one.differences(PUBLISHED) and key in one.differences(other):
            values = [quote_json(value_to_json(value)) for value in (ours, theirs)]
            cause = Message("rulesets.two_values", values=values)
            raise _refusal([one, other], Fault((key,), cause))
        rules = (
            rules.with_answer(key, theirs) if key in QUESTIONS else replace(rules, **{key: theirs})
        )
    if rules == one:
        return one
    return replace(rules, name=f"{one.name} & {other.name}"[:MAX_TEXT], description=None)


def _refusal(rulesets: Sequence[Rules], fault: Fault) -> WrongUsage:
    names = [rules.name for rules in rulesets]
    return WrongUsage("rulesets.do_not_combine", names=names, cause=fault.message)
