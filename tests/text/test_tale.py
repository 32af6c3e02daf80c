"""The tale in words. That its beats are true and add up is checked in `tests/story/`."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from gravhund_cli import LANGUAGES, narrate
from gravhund_cli.text.voice import Voice
from tests.support import logs
from tests.support.races import any_game, race

NAME = "|".join(logs.NAMES)
COLOUR = r"\b(?:røde?|blå|grøn(?:ne)?|gule?|red|blue|green|yellow)\b"
HAS_WON = {"da": r"(\w+)(?: har)? vundet(?:!| løbet|\. Men|, men)", "en": r"(\w+) has won"}


def sentences(tale):
    return re.split(r"(?<=[.!?])\s+|\n\n", tale.strip())


def masked(tale):
    """The sentences, with any name or list of names, and any colour, made the same."""
    tale = re.sub(rf"(?:{NAME})(?:'s|’s|s|'|’)?(?:(?:, | og | and )(?:{NAME})\b)*", "N", tale)
    return sentences(re.sub(COLOUR, "C", tale))


def commonest(games, lang):
    """The commonest sentence and the commonest last sentence, each with its number of tales."""
    tales = [masked(narrate(game, style="tale", lang=lang)) for game in games]
    anywhere = Counter(sentence for tale in tales for sentence in set(tale))
    return anywhere.most_common(1)[0], Counter(tale[-1] for tale in tales).most_common(1)[0]


@pytest.fixture(scope="module")
def ordinary():
    return [race(seed) for seed in range(100)]


@pytest.fixture(scope="module")
def odd():
    return [any_game(seed) for seed in range(200)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_hundred_tales_have_little_in_common(ordinary, lang):
    assert {len(game.dogs) for game in ordinary} == {2, 3, 4}
    (sentence, tales), (last, endings) = commonest(ordinary, lang)
    assert tales <= 25, sentence
    assert endings <= 10, last


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_ordinary_tale_is_short_always_the_same_and_sparing_with_names(ordinary, lang):
    for game in ordinary[:50]:
        tale = narrate(game, style="tale", lang=lang)
        assert tale == narrate(game, style="tale", lang=lang)
        assert 100 <= len(tale.split()) <= 450
        for two in pairwise(sentences(tale)[1:]):
            assert max(Counter(re.findall(NAME, " ".join(two))).values(), default=0) < 3, two


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.slow
def test_any_game_is_told_to_its_true_end(odd, lang):
    for seed, game in enumerate(odd):
        tale = narrate(game, style="tale", lang=lang)
        named = set(re.findall(HAS_WON[lang], tale)) - {"har"}
        assert named == ({game.names[game.winner]} if game.winner else set()), seed
        assert bool(re.search("foreløbig|provisional", tale)) == game.provisional


def test_a_game_of_two_has_no_crowd(odd):
    tales = [narrate(game, style="tale") for game in odd if len(game.dogs) == 2]
    assert len(tales) > 20
    assert not re.findall("(?i)de andre(?! hunde)|ingen andre", " ".join(tales))


def test_a_special_field_is_part_of_the_story():
    rules = logs.rules(specials=[{"name": "madskål", "fields": [7], "miss_turns": 1}])
    rolls = [logs.rolled("rød", 3), logs.rolled("blå", 1), logs.rolled("rød", 4)]
    tale = narrate(logs.log(logs.header(rules, format=2), *rolls), style="tale")
    assert "en madskål" in tale
    assert "madskålen" in tale
    assert "»" not in tale


@pytest.mark.parametrize(
    ("lang", "n", "said"),
    [("da", 15, "femtende"), ("da", 21, "21."), ("en", 22, "22nd"), ("en", 24, "24th")],
)
def test_a_long_wait_can_be_counted(lang, n, said):
    assert Voice(lang).grammar.ordinal(n) == said


def test_the_story_says_who_misses_a_turn():
    rules = logs.rules(specials=[{"name": "madskål", "fields": [3], "miss_turns": 1}])
    log = logs.log(logs.header(rules, format=2), logs.rolled("rød", 3), logs.rolled("blå", 1))
    assert "Alma må sidde over" in narrate(log, style="story")


def test_a_race_under_way_gives_its_lead_once():
    rolls = logs.rolled("rød", 6), logs.rolled("blå", 1)
    tale = narrate(logs.log(logs.header(logs.rules("- " * 20)), *rolls), style="tale")
    assert tale.count("fem felter") == 1


TIME = {
    "da": "Lidt efter|Lidt senere|Kort efter|Senere|Efter|Nogle kast|Længere henne|Tidligt"
    "|Snart|Inden|Så|Og så|Nu|Og nu|Imens|Undervejs|I mellemtiden|Samtidig|Til sidst|Bagefter",
    "en": "A little later|Shortly|Later|After|Some rolls|Further on|Early|Soon|Before long"
    "|In a little|Then|And then|Now|And now|Meanwhile|Along the way|In the meantime|At last|Next",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_at_most_one_sentence_in_ten_opens_with_a_word_of_time(ordinary, lang):
    said = [s for game in ordinary for s in sentences(narrate(game, style="tale", lang=lang))[1:]]
    assert sum(bool(re.match(rf"(?:{TIME[lang]})\b", each)) for each in said) <= len(said) / 10
