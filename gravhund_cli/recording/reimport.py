"""What `import --update` writes: the changes to a score sheet, made to its log."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.messages import Intent
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.acts import IMPORT
from gravhund_cli.game.changes import differences, same_players
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import as_written_before
from gravhund_cli.game.rewrite import Rewrite, Script, script_of
from gravhund_cli.log.events import SHEET_ROW, Corrected, Event, GameEnded, Rolled, Turn, named_in
from gravhund_cli.recording.mend import setup_correction


@dataclass
class Reimport(Intent):
    """Make the log say what its sheet now does. `sheet` is the game that importing that gives."""

    sheet: Game


def as_last_imported(game: Game) -> Game | None:
    """Returns the game as its sheet last left it, before any later change. None if it had none."""
    updates = [act for act in game.acts.all if act.kind == IMPORT and game.acts.stands(act)]
    if updates:
        return as_written_before(game, updates[-1].last + 1)
    if not game.log.is_from_a_sheet:
        return None
    imported = takewhile(lambda event: event.at is None, game.history.events)
    return as_written_before(game, 1 + len(list(imported)))


def reimport(game: Game, wanted: Reimport) -> list[Event]:
    """Returns the events that bring the sheet's changes into the game.

    What has been mended or noted in the log since is kept. It refuses if a roll would be lost.
    """
    sheet, base = wanted.sheet, as_last_imported(game) or game
    ours = [roll.pips for roll in game.standing_rolls]
    theirs = [roll.pips for roll in sheet.standing_rolls]
    is_untouched = ours == [roll.pips for roll in base.standing_rolls]
    has_new_rolls = theirs != [roll.pips for roll in base.standing_rolls]
    if has_new_rolls and not is_untouched and ours != theirs[: len(ours)]:
        changed = differences(game, sheet)
        raise Refusal("versions.import.mended_since", other=game.log.file, differences=changed)
    setup, colours = _merged_setup(game, base, sheet)
    date = sheet.date if sheet.date != base.date else None
    is_changed = setup != game.setup or date not in (None, game.date)
    correction = setup_correction(setup, date) if is_changed else None
    moved = {was.colour: now.colour for was, now in same_players(game.setup.players, setup.players)}
    script = [_recoloured(event, moved) for event in script_of(game.history)]
    if is_untouched or has_new_rolls:
        play = [_recoloured(replace(e, seq=0, hash=None), colours) for e in sheet.history.standing]
        script = _merged_script(script, play)
    return Rewrite(game, script, correction).events


def _merged_setup(game: Game, base: Game, sheet: Game) -> tuple[Setup, dict[str, str]]:
    """Returns the sheet's set-up but for what only the log has changed, and its colours there."""
    mended = dict(same_players(base.setup.players, game.setup.players))
    earlier = {now: was for was, now in same_players(base.setup.players, sheet.setup.players)}
    players = []
    for player in sheet.setup.players:
        was = earlier.get(player)
        ours = vars(mended[was]) if was in mended else {}
        kept = {key: value for key, value in ours.items() if vars(player)[key] == vars(was)[key]}
        players.append(replace(player, **kept))
    if any(len({getattr(p, key) for p in players}) < len(players) for key in ("name", "colour")):
        players = list(sheet.setup.players)  # the two changes clash, and the sheet is the later
    colours = {a.colour: b.colour for a, b in zip(sheet.setup.players, players, strict=True)}
    rules = game.setup.rules if sheet.setup.rules == base.setup.rules else sheet.setup.rules
    return Setup(tuple(players), colours[sheet.setup.first], rules), colours


def _recoloured(event: Event, colours: dict[str, str]) -> Event:
    named = named_in(event, "player", "seat")
    changes: dict[str, Any] = {key: colours[old] for key, old in named.items() if old in colours}
    return replace(event, **changes)


def _merged_script(ours: Script, theirs: Script) -> Script:
    """Returns the sheet's events, with what was added to the log by hand where it stood."""
    corrections = {event.target: event for event in ours if isinstance(event, Corrected)}
    play = [event for event in ours if _may_be_from_a_sheet(event)]
    keys = [_essence(event, corrections.get(event.seq)) for event in play]
    matcher = SequenceMatcher(None, keys, [_essence(event) for event in theirs], autojunk=False)
    added = [event for event in ours if not _may_be_from_a_sheet(event)]
    script: Script = []
    for how, start, end, their_start, their_end in matcher.get_opcodes():
        script += play[start:end] if how == "equal" else theirs[their_start:their_end]
    kept = {event.seq for event in script}
    for event in added:
        if not isinstance(event, Corrected) or event.target in kept:
            later = (index for index, each in enumerate(script) if each.seq > event.seq)
            script.insert(next(later, len(script)), event)
    return script


def _may_be_from_a_sheet(event: Event) -> bool:
    return isinstance(event, Turn | GameEnded) or SHEET_ROW in (event.meta or {})


def _essence(event: Event, correction: Corrected | None = None) -> Event:
    """Returns the event as corrected, and without what says where and when it was written."""
    if correction and isinstance(event, Rolled):
        event = replace(event, pips=correction.pips, paw=correction.paw, landed=correction.landed)
    return replace(event, seq=0, at=None, meta=None, hash=None)
