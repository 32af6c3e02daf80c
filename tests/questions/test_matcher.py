"""A question finds its rule, or none if the rules are silent on it."""

import tomllib
from pathlib import Path

import pytest

from gravhund_cli import LANGUAGES
from gravhund_cli.engine.rules import HOUSE_RULES
from gravhund_cli.questions.matcher import TOPICS, UNANSWERED, find_topics, search_data

HELD_OUT = tomllib.loads(Path(__file__).with_name("held_out_questions.toml").read_text("utf-8"))


def best_topic(question, lang="da"):
    return next(iter(find_topics(question, lang)), UNANSWERED)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("hvad går spillet egentlig ud på", "goal"),
        ("hvem er det efter mig", "turn_order"),
        ("skal halen også over stregen", "goal"),
        ("hvad sker der hvis der ikke er nogen pote på feltet", "blank"),
        ("hvor lang tid tager et spil", UNANSWERED),
        ("flæskesteg", UNANSWERED),
        ("jeg blev skubbet tilbage på min egen pote", "step_back_field"),
        ("far skubbede mig tilbage på min egen farve", "step_back_field"),
        ("kodben", "bone"),
        ("hvem strater", "first_player"),
        ("bonuskast", "turn_order"),
        ("hvad er sejrsreglen", "goal"),
        ("", UNANSWERED),
        ("?! \x00", UNANSWERED),
        ("hvad", UNANSWERED),
        pytest.param("xyzzy " * 10_000, UNANSWERED, id="long"),
    ],
)
def test_a_question_finds_its_best_topic(question, expected):
    assert best_topic(question) == expected


def test_a_near_rule_is_a_runner_up():
    assert {"crossing", "game_end"} & set(find_topics("skal halen også over stregen", "da")[1:])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_ids_keys_and_either_language_work(lang):
    assert all(find_topics(name, lang) == [name] for name in TOPICS)
    assert all(find_topics(key, lang) == [rule.rule] for key, rule in HOUSE_RULES.items())
    assert best_topic("who goes first", lang) == best_topic("hvem begynder", lang) == "first_player"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_topic_has_examples_of_its_own(lang):
    examples = search_data(lang)["examples"]
    assert examples.keys() == {*TOPICS, UNANSWERED}
    assert min(map(len, examples.values())) >= 12
    asked = [question for questions in examples.values() for question in questions]
    assert len(asked) == len(set(asked))
    assert not set(asked) & {q for questions in HELD_OUT[lang].values() for q in questions}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.slow
def test_most_unseen_questions_are_judged_rightly(lang):
    right = {name: [best_topic(q, lang) == name for q in qs] for name, qs in HELD_OUT[lang].items()}
    declined = right.pop(UNANSWERED)
    answered = [hit for hits in right.values() for hit in hits]
    assert sum(answered) / len(answered) >= 0.85
    assert sum(declined) / len(declined) >= 0.75
