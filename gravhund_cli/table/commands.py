"""Parses a line typed at the prompt, in Danish or English, into an intent."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Intent, PerLanguage
from gravhund_cli.base.words import is_question, nearest_word, normalise, parse_roll, shorten, tidy
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import DICE, DiceSum, find_player
from gravhund_cli.questions.reading import read_question
from gravhund_cli.recording.action import Action, Asked
from gravhund_cli.recording.actions import OFFERS
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.fields import MendField
from gravhund_cli.recording.mend import Mend
from gravhund_cli.recording.play import PLAY_ON, Adopt, Join, Note
from gravhund_cli.recording.rolls import Roll, Rolls
from gravhund_cli.recording.seats import parse_seat
from gravhund_cli.recording.setup import SetupAnswers
from gravhund_cli.table.requests import (
    Again,
    Ask,
    ChooseHouseRule,
    Help,
    LanesAlike,
    LookUp,
    Pause,
    Quarrel,
    ReadLane,
    ShowBoard,
    Stop,
    TakeBack,
    Tell,
    UseRule,
    Why,
)

_MAX_LINE_LENGTH = 2000
_FILLERS = "(?:(?:og|så|nu|and) )*"

_Form = tuple[Callable[..., Intent], str]
"""A function that builds an intent, and the regular expression for the lines that mean it."""


def _with_start_pieces(player: str, pieces: int) -> Intent:
    return Mend(setup=SetupAnswers(start_pieces=((player, pieces),)))


def _declared_forms() -> Iterator[_Form]:
    """Yields the phrases that the actions declare, with a group for each `{field}`."""
    for action, offer in OFFERS.items():
        asked = {each.name: each.asked for each in action.parameters()}
        groups = {
            name: f"(?P<{name}>{'#' if how.kind in ('number', 'count') else '.+?'})"
            for name, how in asked.items()
        }
        for phrase in offer.phrases or ():
            yield partial(_parsed, action, asked), phrase.format(**groups)


def _parsed(action: type[Action], asked: Mapping[str, Asked], /, **typed: Any) -> Action:
    return action(**{k: parse(v) if (parse := asked[k].parse) else v for k, v in typed.items()})


# A group is the intent's field of that name. `#` is a number, and `rolled` is a roll as
# `parse_roll` reads it. A group called `player` must name one, and such forms are tried first,
# since a player may be called Note.
_OWN_FORMS: list[_Form] = [
    (Pause, r"pause|stop|slut|afslut|quit|exit"),
    (Help, r"\?|hjælp|hjaelp|help"),
    (lambda: Help("mending"), r"(?:hjælp |hjaelp |ret )?opstilling(?:en)?|(?:help )?set-?up|mend"),
    (lambda: Help("more"), r"(?:\? ?|hjælp |hjaelp |help )?(?:mere|more)"),
    (ShowBoard, r"stilling|status|board"),
    (TakeBack, r"tag(?: det| den)? tilbage|take(?: it)? back"),
    (Correct, r"(?:ret|correct) (?:kast |roll )?(?P<roll>#) (?P<rolled>.+)"),
    (
        partial(Correct, insert=True),
        r"(?:glemt|indsæt|forgot|insert) (?:kast |roll )?(?P<roll>#) (?P<rolled>.+)",
    ),
    (partial(Correct, pips=None, insert=True), r"(?:glemt|forgot) (?:kast |roll )?(?P<roll>#)"),
    (
        partial(Correct, pips=None, remove=True),
        r"(?:dobbelt|fjern|slet|doubled|remove) (?:kast |roll )?(?P<roll>#)",
    ),
    (
        lambda paws, **rest: MendField(paws=(paws,), **rest),
        r"(?:felt|field) (?P<lane>.+?) (?P<field>#) (?P<paws>.+?)"
        r"(?: (?:fra|from) (?:kast |roll )?(?P<from_roll>#))?",
    ),
    (LanesAlike, r"(?:alle )?baner(?:ne)? er ens|ens baner|(?:the )?lanes (?:are )?alike"),
    (ReadLane, r"baner|lanes|(?:bane|lane)(?: (?P<lane>[^ :]+):?(?: (?P<text>.+))?)?"),
    (Why, r"(?:hvorfor|why)(?: (?P<roll>#))?\??"),
    (LookUp, r"(?:regel|regler|rule) (?P<text>.+)"),
    (Tell, r"(?:fortæl |fortael )?(?:historien?|eventyr(?:et)?)|(?:tell the )?(?:story|tale)"),
    (Quarrel, r"uenig|uenige|dispute|disagree"),
    (lambda: PLAY_ON, r"(?:vi )?spil(?:le|ler)? videre|play on"),
    (ChooseHouseRule, r"(?:ny )?husregel|husregler|house rules?|adopt"),
    (ChooseHouseRule, r"(?:(?:ny )?husregel|house rule):? (?P<text>.+)"),
    (Stop, r"vi (?:stopper|holder)(?: nu| her| for i dag)?|stop spillet|we stop"),
    (Stop, r"(?:det er |nu er det )?sengetid|(?:it is |it's )?bedtime"),
    (UseRule, r"(?:brug|use)(?: (?P<rule>.+))?"),
    (UseRule, r"(?P<player>.+?) (?:bruger|brugte|uses|used)(?: sin| sit| his| her)? (?P<rule>.+)"),
    (Again, r"(?:spil )?igen|nyt spil|en gang til|(?:play )?again"),
    (
        lambda fields: Mend(setup=SetupAnswers(fields=fields)),
        r"(?:felter|fields|der er|(?:pladen|banen|banerne) har|the board has)"
        r" (?P<fields>#)(?: felter| fields)?",
    ),
    (
        lambda colours: Mend(setup=SetupAnswers(colours=colours)),
        r"(?:farver|farverne er|colours) (?P<colours>.+)",
    ),
    (
        lambda name, colour="", **rest: Join(
            parse_seat(f"{name}:{colour}" if colour else name), **rest
        ),
        rf"{_FILLERS}(?P<name>.+?) (?:kommer|er med|vil(?: også)? være med|joins)"
        r"(?: også)?(?: med| igen| tilbage| again)?"
        r"(?: (?:som|med|as) (?P<colour>\S+))?(?: (?:efter|after) (?P<after>.+))?",
    ),
    (
        lambda player, name: Mend(renames=((player, name),)),
        r"(?P<player>.+?) (?:hedder|is called)(?: egentlig| faktisk| altså)? (?P<name>.+)",
    ),
    (
        lambda player: Mend(setup=SetupAnswers(first=player)),
        r"(?P<player>.+?) (?:begyndte|begynder|startede|started|starts)",
    ),
    (
        lambda player, fields: Mend(setup=SetupAnswers(head_starts=((player, fields),))),
        r"(?:forspring|head start) (?P<player>.+) (?P<fields>#)",
    ),
    (_with_start_pieces, r"(?:handicap|startstykker|start pieces) (?P<player>.+) (?P<pieces>#)"),
    (
        _with_start_pieces,
        r"(?P<player>.+?) (?:begyndte|begynder|startede|starter|started|starts) (?:med|with)"
        r" (?P<pieces>#) (?:krops|body )?(?:stykker?|pieces?)",
    ),
    (
        lambda player, colour: Mend(recolourings=((player, colour),)),
        r"(?P<player>.+?) (?:er|har farven|har den|is) (?!med$)(?P<colour>[^\d ]+)",
    ),
]
# A form that begins with a keyword goes before one that begins with a name, as in `note Bo går`.
_FORMS = sorted(
    [*_declared_forms(), *_OWN_FORMS], key=lambda form: form[1].startswith(("(?P<", _FILLERS))
)
# The first word of a form, and what to say when the rest of it does not fit.
_HINTS = {
    **dict.fromkeys(("ret", "correct"), "correct"),
    **dict.fromkeys(("felt", "field"), "field"),
    **dict.fromkeys(("glemt", "dobbelt", "forgot", "doubled"), "forgotten"),
    **dict.fromkeys(("forspring", "handicap", "felter", "farver", "navn", "farve"), "mending"),
}
_KEYWORDS = {
    "da": "fortryd ret felt hvorfor uenig spring note stilling vinder regel pause opgiv glemt "
    "dobbelt bane husregel brug igen opstilling forspring handicap historie hjælp",
    "en": "undo correct field why dispute skip note board winner rule pause forgot doubled lane "
    "again use setup story help",
}
_ONLY_SHOW = (Help, ShowBoard, Why, LookUp, Tell)
_TAKE_PAW_PRINTS = (Rolls, Correct, MendField, ReadLane)
"""In these a `?` by itself is a paw print that cannot be seen."""
_NOT_IN_A_NAME = re.compile(
    r"\b(?:jeg|mig|min|mit|du|vi|det|der|nogen|ingen|tur|turen|it|you|we|my|turn)\b", re.IGNORECASE
)
_MOST_WORDS_IN_A_SLIP = 3


def parse_command(typed: str, game: Game) -> Intent:
    """Returns the intent of a typed line. A question, or a sentence that is no command, gives an
    `Ask`. Raises `WrongUsage`, with a hint, for a command that is mistyped."""
    text = " ".join(tidy(typed[:_MAX_LINE_LENGTH]).split())
    intent = _command_in(text, game)
    if isinstance(intent, (*_ONLY_SHOW, Note, ChooseHouseRule)):
        return intent
    if isinstance(intent, Adopt) and text.endswith(("}", "]")):
        return intent  # the `when` and `who` of an own rule ask nothing
    without_names = " ".join(word for word in text.split() if word not in game.names.values())
    has_loose_mark = text.endswith("?") and not isinstance(intent, _TAKE_PAW_PRINTS)
    if (is_question(text) and is_question(without_names)) or has_loose_mark:
        return Ask(text)
    if intent:
        return intent
    if _is_a_mistyped_command(text) and not _has_an_answer(text, game):
        raise _usage_error(typed, game)
    return Ask(text)


def _command_in(text: str, game: Game) -> Intent | None:
    """Returns the command that the text has the form of, if any."""
    with_sums = (
        _with_dice_added(text, game) if text[:1].isdigit() or _is_a_correction(text) else text
    )
    fitting = [
        (make, values)
        for make, form in _FORMS
        if (values := _match_form(form, with_sums)) is not None
    ]
    for make, values in fitting:
        if find_player(values.get("player", ""), game.names):
            return make(**values)
    if rolls := _parse_rolls(with_sums):
        return Rolls(rolls)
    for make, values in fitting:
        if "player" in values and _has_an_answer(text, game):
            return Ask(text)  # "Almas pote er grøn" is not about a player called "Almas pote"
        if _could_be_a_name(values, game):
            return make(**values)
    if rolls := _parse_named_roll(text, game):
        return Rolls(rolls)
    return None


def _has_an_answer(text: str, game: Game) -> bool:
    return read_question(text, game)[0].kind is not None


def _could_be_a_name(values: dict[str, Any], game: Game) -> bool:
    """Whether the name that a pattern matched is a player's, or has no word like `jeg` or `tur`."""
    name = values.get("player") or values.get("winner") or values.get("name") or ""
    return bool(find_player(name, game.names)) or not _NOT_IN_A_NAME.search(name)


def _is_a_mistyped_command(text: str) -> bool:
    """Whether a line that fits no form is more like a roll or a command than like a sentence."""
    words = normalise(text).split()
    if len(words) < 2 or words[0] in _HINTS or words[0][0].isdigit():
        return True
    keywords = " ".join(_KEYWORDS.values()).split()
    has_a_number = any(letter.isdigit() for letter in text)
    is_like_a_command = has_a_number or bool(nearest_word(words[0], keywords))
    return (
        len(words) <= _MOST_WORDS_IN_A_SLIP
        and is_like_a_command
        and not _NOT_IN_A_NAME.search(words[1])
    )


def _is_a_correction(text: str) -> bool:
    return _HINTS.get(normalise(text).partition(" ")[0]) in ("correct", "forgotten")


def _with_dice_added(text: str, game: Game) -> str:
    """Returns the text with each `3+4` as its sum. Raises if the game has too few dice for that."""
    return DICE.sub(lambda dice: str(DiceSum.of(dice[0]).checked(game)), text)


def _match_form(form: str, text: str) -> dict[str, Any] | None:
    """Returns the values of the form's groups, or None if the text does not fit the form."""
    match = re.fullmatch(form.replace("#", r"\d{1,7}"), text, re.IGNORECASE)
    if not match:
        return None
    values: dict[str, Any] = {
        key: int(value) if f"<{key}>#" in form else value
        for key, value in match.groupdict().items()
        if value is not None
    }
    if "rolled" not in values:
        return values
    rolled = parse_roll(values.pop("rolled"))
    return {**values, **rolled._asdict()} if rolled else None


def _parse_rolls(text: str, player: str | None = None) -> tuple[Roll, ...]:
    """Parses one roll, or several that each begin with a digit: `3 gul, 5 2 til 9`.

    Returns none at all unless every part is a roll.
    """
    parts = re.split(r"(?<!til)(?<!to)(?<!felt)(?<!field)[ ,;]+(?=\d)", text, flags=re.IGNORECASE)
    rolls = [parse_roll(text)] if parse_roll(text) else [parse_roll(part) for part in parts]
    found = [Roll((r.pips,), player=player, paw=r.paw, landed=r.landed) for r in rolls if r]
    return tuple(found) if len(found) == len(rolls) else ()


def _parse_named_roll(text: str, game: Game) -> tuple[Roll, ...]:
    """Parses `Alma 4` into a roll that names its player, so that the turn is checked too."""
    tokens = text.split()
    for split in range(1, min(len(tokens), 6)):
        player = " ".join(tokens[:split]).rstrip(":")
        if find_player(player, game.names):
            rest = re.sub(r"^(?:slog|slår|fik|rolled) ", "", " ".join(tokens[split:]))
            rest = _with_dice_added(rest, game)
            rolls = _parse_rolls(rest, player)
            if len(rolls) == 1:
                return rolls
    return ()


def _usage_error(typed: str, game: Game) -> WrongUsage:
    """Returns the error for a line that fits no form, with the right form or the nearest
    keyword."""
    first_word = normalise(typed).partition(" ")[0]
    if first_word in _HINTS:
        return WrongUsage(f"table.form.{_HINTS[first_word]}")
    nearest = PerLanguage(
        (lang, None if first_word in words.split() else nearest_word(first_word, words.split()))
        for lang, words in _KEYWORDS.items()
    )
    key = "table.not_understood" if game.turn else "table.not_understood_at_the_end"
    return WrongUsage(key, typed=shorten(typed, 20), nearest=nearest)
