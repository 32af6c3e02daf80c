"""Reads a question about a game: its topic, and the player, roll and face that it names."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from gravhund_cli import LANGUAGES
from gravhund_cli.base.words import parse_number
from gravhund_cli.game.lookup import find_player
from gravhund_cli.questions.matcher import (
    MOST_WORDS,
    language_of,
    matcher,
    search_data,
    word_list,
    words_in,
)

_ROLL_NUMBER = re.compile(r"\b(?:kast|slag|roll) (?:nr |nummer |number )?(\d{1,7})\b")
_NUMBERS_THAT_ARE_OTHER_WORDS = ("en", "én", "et", "ét", "to", "one", "ingen", "none")


class Reading(NamedTuple):
    """What a question asks."""

    topic: str | None
    """One of the `game` topics in the example files, or a rule's id."""
    player: str | None = None
    """The colour of the player that it names."""
    says_i: bool = False
    """Whether it speaks of whoever is asking."""
    roll: int | None = None
    face: int | None = None
    yes_no: str | None = None
    """Which of the `yes_no` questions in the example files it is most like, if it is of that
    form."""
    words: tuple[str, ...] = ()
    """As they are compared, names and all."""
    lang: str = LANGUAGES[0]

    @property
    def wants_a_tally(self) -> bool:
        """Whether it asks how many rolls there were, or how many of a face."""
        many, *things = words_in(search_data(self.lang)["tally"])
        return any((many, thing) in pairwise(self.words) for thing in things)


def read_question(text: str, names: Mapping[str, str], lang: str = LANGUAGES[0]) -> Reading:
    """Returns what the text asks, in a game with those players by colour."""
    words = words_in(text)[:MOST_WORDS]
    lang = language_of(words, lang)
    as_asked = tuple(words)
    for aside in search_data(lang)["asides"]:
        words = f" {' '.join(words)} ".replace(f" {' '.join(words_in(aside))} ", " ").split()
    words, player = _without_names(words, names, lang)
    has_yes_or_no = (
        bool(words)
        and words[0] in word_list(lang, "verbs")
        and word_list(lang, "hedges").isdisjoint(words)
    )
    roll = _ROLL_NUMBER.search(" ".join(words))
    numbers = (parse_number(word) for word in words if word not in _NUMBERS_THAT_ARE_OTHER_WORDS)
    return Reading(
        topic=next(iter(matcher(lang, "examples", "game").find(words)), None),
        player=player,
        says_i=not word_list(lang, "asker").isdisjoint(words),
        roll=int(roll[1]) if roll else None,
        face=next(filter(None, numbers), None),
        yes_no=matcher(lang, "yes_no").find_surely(words) if has_yes_or_no else None,
        words=as_asked,
        lang=lang,
    )


def _without_names(
    words: Sequence[str], names: Mapping[str, str], lang: str
) -> tuple[list[str], str | None]:
    """Returns the words with a stand-in for each player's name, and the player that they are about.

    That is the first whose something is spoken of, else the first named, by name or else by colour.
    """
    he, his = search_data(lang)["stand_ins"]
    spellings = _spellings(names)
    owners: list[str] = []
    named: list[str] = []
    text = f" {' '.join(words)} "
    pattern = rf"(?<= )({'|'.join(sorted(spellings, key=len, reverse=True))})( ?s)?(?= )"

    def stand_in(match: re.Match[str]) -> str:
        (owners if match[2] else named).append(spellings[match[1]])
        return str(his if match[2] else he)

    rest = (re.sub(pattern, stand_in, text) if spellings else text).split()
    colours = {colour: colour for colour in names}
    by_colour = filter(None, (find_player(word, colours) for word in rest))
    return rest, next(iter([*owners, *named, *by_colour]), None)


def _spellings(names: Mapping[str, str]) -> dict[str, str]:
    """Maps each name, and each first name that only one player has, to the player's colour."""
    spellings = {}
    for colour, name in names.items():
        first_name = name.split()[0]
        for spelling in (name, first_name) if find_player(first_name, names) == colour else (name,):
            spellings[" ".join(words_in(spelling))] = colour
    spellings.pop("", None)  # a name need not have a letter in it
    return spellings
