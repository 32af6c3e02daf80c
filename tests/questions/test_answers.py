"""An answer has the right topic, and every figure in it agrees with the game."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import LANGUAGES, ask, chances, create, replay
from gravhund_cli.questions.answers import _ANSWERERS
from gravhund_cli.questions.matcher import UNANSWERED, search_data
from gravhund_cli.questions.rule_answers import _ALWAYS, _BY_FACE, _BY_VALUE
from gravhund_cli.text.catalogue import entry
from tests.support import logs
from tests.support.evenings import random_evening
from tests.support.logs import event, header, rolled, rules
from tests.support.random_games import random_head_starts, random_rules, random_seats
from tests.support.reference import Reference

R, B, G, Y = logs.COLOURS
FACES = ["en etter", "en toer", "en treer", "en firer", "en femmer", "en sekser"]
# Alma is on 3 and hit twice, Søren on 2 with no piece, Åse on 2. They have 14, 12 and 13 to go.
RACE = logs.log(
    header(rules("rød blå - - - - - - - - - -"), (R, B, G)),
    *(rolled(R, 3), rolled(B, 1), rolled(G, 1), event("skipped", player=R), rolled(B, 1)),
    *(event("adjusted", player=G, front=2),),
)


def said(log, question, **options):
    return ask(log, question, **options)["message"]


@pytest.mark.parametrize(
    ("question", "topic", "player", "words"),
    [
        ("hvem fører?", "leader", B, "Søren fører og er 1 felt nærmere mål end Åse. Alma ligger"),
        ("hvem er sidst", "leader", R, "Alma ligger sidst, 2 felter efter Søren."),
        ("hvor langt er Åse bagud", "leader", G, "Åse er 1 felt efter Søren."),
        ("er det min tur", "turn", G, "Det er Åses tur. Derefter kommer Alma og Søren."),
        ("hvad slog den røde", "last_roll", R, "I kast 1 slog Alma en treer og rykkede til felt 3"),
        ("hvad skete der i kast 2", "last_roll", B, "Almas hund fik 1 kropsstykke på"),
        ("hvad skete der i kast 9", "last_roll", None, "Der er ikke noget kast 9"),
        ("hvor langt mangler soeren", "needs", B, "mangler 12 felter"),
        ("sig mig hvor langt Alma mangler", "needs", R, "mangler 14 felter"),
        ("hvorfor Alma", "length", R, "Søren har givet den 1 kropsstykke (kast 2), og Åse"),
        ("har Åse ramt Almas hund", "length", R, "har nu 3 kropsstykker"),
        ("hvor lang er min hund", "length", None, "Hvem spørger: Alma, Søren eller Åse?"),
        ("who is ahead", "leader", B, "Søren fører"),
        ("hvad er klokken", None, None, "Det ved vi ikke."),
        ("", None, None, "Det ved vi ikke."),
    ],
)
def test_a_game_worked_out_from_the_rules(question, topic, player, words):
    found = ask(RACE, question)
    assert (found["topic"], found["player"]) == (topic, player)
    assert words in found["message"]


def test_whoever_asks_is_i():
    assert said(RACE, "hvem ramte mig", player="Alma") == said(RACE, "hvem ramte Alma")
    assert "12 fields" in said(RACE, "how far do I have to go", player="blå", lang="en")


@pytest.mark.parametrize(
    ("question", "changes", "beginning"),
    [
        ("må man slå igen på en sekser?", {}, "Nej."),
        ("må man slå igen på en sekser?", {"roll_again_on": [6]}, "Ja."),
        ("må jeg slå igen på en etter?", {"roll_again_on": [6]}, "Nej."),
        ("må jeg slå igen?", {"roll_again_on": [6]}, "I jeres spil gælder det, at en sekser"),
        ("må man ikke slå igen på en sekser?", {}, "Terningen går"),
        ("skal man slå præcis for at komme i mål", {}, "Nej."),
        ("skal man slå præcis for at komme i mål", {"finish": "exact"}, "Ja."),
        ("må man slå for meget til sidst", {"finish": "exact"}, "Nej."),
        ("er man fredet når man er over stregen", {"past_line": "safe"}, "Ja. I jeres spil"),
        ("kan man blive ramt når man er over stregen", {"past_line": "safe"}, "Nej."),
        ("hvor lang kan en hund blive", {"max_pieces": 3}, "Med 3 kropsstykker"),
        ("hvor mange stykker starter man med", {"start_pieces": 2}, "Hver hund begynder med 2"),
        ("hvornår vokser hunden", {"who_grows": "lander"}, "I jeres spil"),
        ("jeg blev skubbet tilbage på min egen pote", {}, "Reglerne i æsken siger det ikke"),
    ],
)
def test_a_rule_is_given_as_it_holds(question, changes, beginning):
    found = ask(logs.log(header(rules(**changes))), question)
    assert found["topic"] == "rule"
    assert found["message"].startswith(beginning)


def test_an_answer_from_an_unknown_field_or_a_faulty_log_says_so():
    assert "ukendt felt" in said(logs.log(header(rules("? - -")), rolled(R, 1)), "hvem fører")
    assert "der er fejl i det, der er skrevet ned" in said(
        logs.log(header(), rolled(B, 1)), "hvem fører"
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_topic_has_examples_and_the_pages_questions_are_understood(lang):
    assert search_data(lang)["game"].keys() == _ANSWERERS.keys()
    assert search_data(lang)["yes_no"].keys() == {*_ALWAYS, *_BY_VALUE, *_BY_FACE, UNANSWERED}
    for topic, question in entry(lang, "web.labels.ready").items():
        assert ask(RACE, question, lang=lang)["topic"] == topic


@pytest.mark.slow
def test_most_unseen_questions_get_the_right_topic():
    held_out = Path(__file__).with_name("held_out_game_questions.toml").read_text("utf-8")
    game = create("g.jsonl", ["Alma", "Villads", "Mor"], board="standard")
    right = [
        (ask(game, question)["topic"] or UNANSWERED) == topic
        for topic, questions in tomllib.loads(held_out).items()
        for question in questions
    ]
    assert sum(right) / len(right) >= 0.85


def numbers(pattern, text):
    return [int(number) for number in re.findall(pattern, text)]


def face(pips):
    return FACES[pips - 1] if pips <= 6 else f"{pips} øjne"


def place(front, line):
    if front > line:
        return f"{front - line} felt{'er' * (front - line > 1)} forbi målstregen"
    return f"felt {front}" if front else "hundehuset"


class Race:
    """A random game under random rules, played by the reference and not by the engine."""

    def __init__(self, seed):
        random = Random(seed)
        self.rules = random_rules(random, format_2=seed % 2)
        seats = random_seats(random, self.rules)
        self.start = self.rules, seats, random_head_starts(random, self.rules, seats)
        self.names = dict(zip(seats, logs.NAMES, strict=False))
        self.now = Reference(*self.start)
        for _ in range(random.randint(1, 25)):
            self.now.play([random.choice(self.rules["die"])])
        self.dice = [pips for _, pips in self.now.rolls]
        self.game = replay(logs.log(*self.now.history))
        self.to_go = {dog: self.now.line + 1 - self.now.hind(dog) for dog in self.now.racing()}

    def after(self, rolls):
        return Reference(*self.start).play(self.dice[:rolls])


def check_leader_and_turn(race):
    text = said(race.game, "hvem fører")
    distances = sorted(set(race.to_go.values()))
    if race.now.home:
        assert race.names[race.now.home[0]] in text.partition(".")[0]
        assert numbers(r"(\d+) felt", text) == sorted(race.to_go.values())
    else:
        nearest = distances[0]
        gaps = [distances[n] - nearest for n in (1, -1)[: len(distances) - 1]]
        assert numbers(r"(\d+) felt", text) == (gaps or [nearest])
        leaders = {race.names[dog] for dog, n in race.to_go.items() if n == nearest}
        assert (
            set(re.split("fører|deler|mangler", text)[0].replace(",", "").split()) & set(logs.NAMES)
            == leaders
        )
    assert ask(race.game, "hvis tur er det")["player"] == (None if race.now.over else race.now.turn)


def check_needs(race, dog):
    text = said(race.game, f"hvor langt mangler {race.names[dog]}")
    assert numbers(r"mangler (\d+)", text) == [race.to_go[dog]]
    assert f"{place(race.now.front[dog], race.now.line)} og" in text
    if not race.now.over:
        faces = sorted(set(race.rules["die"]))
        home = [
            f for f in faces if (race.now.due(dog, f) or 0) - race.now.front[dog] >= race.to_go[dog]
        ]
        named = [f for f in faces if re.search(rf"\b{face(f)}", text)]
        assert (faces if "hvilket som helst" in text else named) == home


def check_length(race, dog):
    text = said(race.game, f"hvorfor {race.names[dog]}")
    gained = sum(numbers(r"(?:givet den|skaffet sig) (\d+)", text))
    lost = sum(numbers(r"sluppet af med (\d+)", text))
    assert race.rules["start_pieces"] + gained - lost == race.now.pieces[dog]
    assert re.search(rf"har (nu )?{race.now.pieces[dog] or 'ingen'} krops", text)
    effects = [(s.roll, e) for s in race.game.rolls for e in s.effects if e.dog == dog]
    for other, name in race.names.items():
        hits = [roll for roll, e in effects if e.kind == "grew" and e.lander == other != dog]
        assert numbers(rf"{name} har givet den (\d+)", text) == [len(hits)] * bool(hits)
        when = "".join(re.findall(rf"{name} har givet den \d+ \w+ \((.*?)\)", text))
        assert numbers(r"\d+", when) == (hits if len(hits) <= 4 else hits[-1:])
    back = [
        e.before.front - e.after.front for _, e in effects if e.kind in ("stepped_back", "carried")
    ]
    assert sum(numbers(r"sendt (\d+)", text)) == sum(n for n in back if n > 0)


def check_roll(race, number, before, after):
    text = said(race.game, f"hvad skete der i kast {number}")
    roller, pips = race.now.rolls[number - 1]
    assert text.startswith(f"I kast {number} slog {race.names[roller]} {face(pips)}")
    due = before.due(roller, pips)
    fronts = before.front | ({} if due is None else {roller: due})
    assert re.search(rf"{place(fronts[roller], before.line)}\b", text.partition(". ")[0])
    for dog, name in race.names.items():
        gained = after.pieces[dog] - before.pieces[dog]
        told = re.findall(rf"{name}[s'] hund (fik|slap af med) (\d+) \D+(\d+)", text)
        verb = "fik" if gained > 0 else "slap af med"
        assert told == [(verb, str(abs(gained)), str(after.pieces[dog]))] * bool(gained)
        moved = re.findall(rf"{name}[s'] hund (?:kom videre|måtte tilbage) til ([^,.]+)", text)
        assert moved == [place(after.front[dog], after.line)] * (after.front[dog] != fronts[dog])
    assert ("Dermed vandt" in text) == (after.winner != before.winner)


@pytest.mark.parametrize("seed", range(80))
def test_every_figure_agrees_with_the_replay(seed):
    race = Race(seed)
    check_leader_and_turn(race)
    for dog in race.to_go:
        check_needs(race, dog)
    for dog in race.names:
        check_length(race, dog)
    for number in range(1, len(race.dice) + 1)[-3:]:
        check_roll(race, number, race.after(number - 1), race.after(number))


@pytest.mark.parametrize("seed", range(12))
def test_a_chance_agrees_with_the_odds(seed, monkeypatch):
    monkeypatch.setattr("gravhund_cli.odds.chances.MOST_PLAYOUTS", 1000)
    random = Random(seed)
    track = " ".join(random.choices([R, B, "-"], k=12))
    ruleset = rules(track, max_pieces=random.randint(1, 7), step_back=random.randint(0, 1))
    game = replay(
        logs.log(*Reference(ruleset, (R, B)).play(random.choices(range(1, 5), k=5)).history)
    )
    text = said(game, "kan Alma vinde")
    (wins,) = numbers(r"cirka (\d+)", text) or [0 if "næppe" in text else 10]
    assert wins / 10 == pytest.approx(chances(game)["now"][R], abs=0.11)


@pytest.mark.parametrize("seed", range(16))
def test_any_evening_is_answered_in_three_sentences(seed, monkeypatch):
    monkeypatch.setattr("gravhund_cli.odds.chances.BUDGET", 20_000)
    game, lang = replay(logs.log(*random_evening(Random(seed)))), LANGUAGES[seed % 2]
    data = search_data(lang)
    questions = [examples[0] for table in ("game", "examples") for examples in data[table].values()]
    for player in game.names:
        for question in questions:
            text = said(game, question, player=player, lang=lang)
            assert (
                1
                <= len(
                    re.findall(
                        r"(?<!^Ja)(?<!^No)(?<!^Nej)(?<!^Yes)(?<! \d)[.?] (?=[A-ZÆØÅ])|\.$", text
                    )
                )
                <= 3
            ), text


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("hvor mange seksere har Alma slået?", "Alma har slået en etter 2 gange. Det er 2 kast"),
        ("hvor mange kast er der slået?", "en etter 2 gange og en treer 1 gang. Det er 3 kast"),
        ("how many sixes has Søren rolled?", "Søren har slået en treer 1 gang."),
        ("hvor mange slog Søren?", "I kast 2 slog Søren en treer"),
    ],
)
def test_how_many_rolls_gets_a_tally_and_how_many_pips_does_not(question, words):
    log = logs.log(header(rules("- " * 9)), rolled(R, 1), rolled(B, 3), rolled(R, 1))
    assert words in said(log, question)
