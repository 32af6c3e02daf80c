"""An answer has the right topic, and every figure in it agrees with the game."""

import re
import tomllib
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import LANGUAGES, ask, chances, create, replay
from gravhund_cli.questions.matcher import search_data
from gravhund_cli.questions.reading import forms, read_question
from gravhund_cli.questions.senses import lexicon
from gravhund_cli.questions.suggestions import for_this_moment
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.voice import Voice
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


SIX_AGAIN = {"name": "bonus", "when": {"rolled": [6]}, "then": {"turn": "again"}}


def said(log, question, **options):
    return ask(log, question, **options)["message"]


@pytest.mark.parametrize(
    ("question", "topic", "player", "words"),
    [
        ("hvem fører?", "leader", B, "Søren fører og er 1 felt nærmere mål end Åse."),
        ("hvem er sidst", "leader", R, "Alma ligger sidst, 2 felter efter Søren."),
        ("hvor langt er Åse bagud", "leader", G, "Åse ligger nummer to og er 1 felt efter Søren."),
        ("er det min tur", "turn", G, "Det er Åses tur. Derefter kommer Alma og Søren."),
        ("hvad slog den røde", "last_roll", R, "I kast 1 slog Alma en treer og rykkede til felt 3"),
        ("hvad skete der i kast 2", "last_roll", B, "Almas hund fik 1 kropsstykke på"),
        ("hvad skete der i kast 9", "last_roll", None, "Der er ikke noget kast 9"),
        ("hvor langt mangler soeren", "needs", B, "mangler 12 felter"),
        ("sig mig hvor langt Alma mangler", "needs", R, "mangler 14 felter"),
        ("hvorfor Alma", "length", R, "Søren har givet den 1 kropsstykke (kast 2), og Åse"),
        (
            "har Åse ramt Almas hund",
            "count",
            G,
            "Åse har gjort Almas hund længere 1 gang (kast 3).",
        ),
        ("hvem har Alma ramt", "count", R, "Alma har ikke gjort nogen hund længere."),
        (
            "hvem ramte Alma først",
            "count",
            B,
            "Søren er den første, der har gjort Almas hund længere",
        ),
        ("bliver Alma kortere på gul?", "what_if", R, "gult poteaftryk, sker der ingenting"),
        ("hvad sker der hvis Alma lander på en rød pote", "what_if", R, "Almas hund kortere"),
        ("hvad sker der hvis Alma slår en 3'er", "what_if", R, "rykker hunden til felt 6"),
        ("hvad hvis Alma havde slået 2", "what_if", R, "i kast 1, rykker hunden til felt 2"),
        ("hvem har slået flest ettere?", "count", None, "Søren har slået en etter 2 gange"),
        ("hvad slog Søren først?", "last_roll", B, "I kast 2 slog Søren en etter"),
        ("hvad skete der i 3. kast", "last_roll", G, "I kast 3 slog Åse"),
        ("hvad er der på felt 2?", "field", None, "På felt 2 er der et blåt poteaftryk."),
        ("hvad er der på felt 40?", "field", None, "Der er ikke noget felt 40. Banen har 12"),
        ("hvem førte efter kast 1", "leader", R, "efter kast 1: Alma fører og er 3 felter"),
        ("hvor mange felter er der mellem os", "leader", B, "Alma ligger sidst, 2 felter efter"),
        ("kan du give mig stillingen", "leader", B, "Alma ligger sidst, 2 felter efter"),
        ("er vi snart færdige", "leader", None, "Søren mangler 12 felter"),
        ("er det nok at snuden er over stregen", "rule", None, "er ikke nok"),
        ("hvor er Almas næste røde pote", "field", R, "ingen poteaftryk i farven rød"),
        ("who came last", "leader", B, "Alma ligger sidst"),
        ("hvem har kastet 3", "count", None, "Alma har slået en treer 1 gang"),
        ("has Alma ever rolled 3", "count", R, "Alma har slået en treer 1 gang"),
        ("did Alma roll 3", "last_roll", R, "I kast 1 slog Alma en treer"),
        ("hvad betyder en gul pote når ingen er gul", "what_if", None, "sker der ingenting"),
        ("hvor langt er der op til Søren", "leader", B, "Alma ligger sidst, 2 felter efter Søren"),
        ("hvem er gul", "setup", None, "Ingen spiller med gul."),
        ("hvor langt mangler gul", "needs", None, "Ingen spiller med gul."),
        ("hvor lang er banen", "setup", None, "12 felter"),
        ("kan min hund blive helt væk?", "rule", None, "miste sit sidste kropsstykke"),
        ("hvem fører og hvis tur er det", "leader", B, "end Åse. Det er Åses tur."),
        ("hvem vandt i går", None, None, "Det kan vi ikke svare på."),
        ("hvem fører, når vi spiller ludo", None, None, "Det kan vi ikke svare på."),
        ("hvad kostede spillet", None, None, "Det kan vi ikke svare på."),
        ("hvem slog flest seksere på felt 3", None, None, "Hvad er der på felt 3?"),
        ("hvor lang er min hund", "length", None, "Hvem spørger: Alma, Søren eller Åse?"),
        ("who is ahead", "leader", B, "Søren fører"),
        ("hvad er klokken", None, None, "Det kan vi ikke svare på."),
        ("", None, None, "Det kan vi ikke svare på."),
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
        ("må man slå igen på en sekser?", {}, "Hver spiller har ét kast i hver tur."),
        ("må man ikke slå igen?", {"roll_again_on": [6]}, "I jeres spil gælder det, at en sekser"),
        ("må jeg slå to gange?", {"own_rules": [SIX_AGAIN]}, "Reglen »bonus« lyder: Slår du en"),
        ("skal man slå præcis for at komme i mål", {}, "Det er i orden at slå for meget"),
        ("må man slå for meget til sidst", {"finish": "exact"}, "I jeres spil gælder det, at det"),
        ("er man fredet når man er over stregen", {"past_line": "safe"}, "I jeres spil"),
        ("hvor lang kan en hund blive", {"max_pieces": 3}, "Med 3 kropsstykker"),
        ("hvor mange stykker starter man med", {"start_pieces": 2}, "Hver hund begynder med 2"),
        ("hvornår vokser hunden", {"who_grows": "lander"}, "I jeres spil"),
        ("tæller poten når man bakker", {}, "Reglerne i æsken siger det ikke"),
    ],
)
def test_a_rule_is_given_as_it_holds(question, changes, beginning):
    found = ask(logs.log(header(rules(**changes), format=3)), question)
    assert found["topic"] == "rule"
    assert found["message"].startswith(beginning)


def test_a_rule_for_the_last_dog_is_not_promised_to_one_that_shares_that_place():
    wind = {"name": "medvind", "when": {"was": "last"}, "then": {"add_pips": 2}}
    log = logs.log(header(rules("- " * 12, own_rules=[wind]), (R, B, G), format=3), rolled(R, 3))
    assert "Søren deler sidstepladsen" in said(log, "får jeg medvind nu", player="Søren")


def test_an_answer_from_an_unknown_field_or_a_faulty_log_says_so():
    assert "ukendt felt" in said(logs.log(header(rules("? - -")), rolled(R, 1)), "hvem fører")
    assert "der er fejl i det, der er skrevet ned" in said(
        logs.log(header(), rolled(B, 1)), "hvem fører"
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_question_that_we_offer_has_an_answer(lang):
    game = replay(logs.log(header(rules(own_rules=[SIX_AGAIN]), format=3), rolled(R, 1)))
    particulars = {"name": "Alma", "face": 6, "field": 2, "roll": 1, "paw": B, "rule": "bonus"}
    for key in entry(lang, "answers.questions"):
        question = Voice(lang).say(f"answers.questions.{key}", **particulars)
        (reading,) = read_question(question, game, lang)
        assert reading.kind == KINDS.get(key, key.partition("_")[0] if "why" in key else key)


KINDS = {
    "winner": "leader",
    "players": "who_plays",
    "last_roll": "roll",
    "longest": "length",
    "count_face": "history",
}


def test_the_forms_and_the_words_name_the_same_senses():
    used = {name for form in forms() for names in (*form.needs, form.may) for name in names}
    of_names = {"player", "person", "a_colour", "paw", "rule", "special", "field", "amount"}
    in_code = {"roll_number", "past", "statement", "unknown", *of_names}
    da, en = (
        {s.name for token in lexicon(lang).senses.values() for s in token} for lang in LANGUAGES
    )
    assert da == en
    assert used - in_code <= da


@pytest.mark.slow
def test_most_unseen_questions_get_an_answer_unless_they_have_none():
    held_out = Path(__file__).with_name("held_out_game_questions.toml").read_text("utf-8")
    game = create("g.jsonl", ["Alma", "Villads", "Mor"], board="standard")
    found = [
        (ask(game, question)["topic"], topic)
        for topic, questions in tomllib.loads(held_out).items()
        for question in questions
    ]
    answerable = [topic for topic, label in found if label != "unanswered"]
    assert sum(topic is not None for topic in answerable) / len(answerable) >= 0.75
    assert sum(topic is not None for topic, label in found if label == "unanswered") <= 1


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
        gaps = [distance - nearest for distance in distances[1:2]]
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
    text = said(race.game, f"hvor lang er {race.names[dog]}")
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


def check_what_if(race, random):
    dog, pips = race.now.turn, random.choice(race.rules["die"])
    after = race.after(len(race.dice)).play([pips])
    text = said(race.game, f"hvad sker der hvis {race.names[dog]} slår {pips}")
    assert text.startswith(f"Hvis {race.names[dog]} slår {face(pips)} nu")
    for each, name in race.names.items():
        has_changed = after.pieces[each] != race.now.pieces[each]
        told = numbers(rf"{name}[s'] hund (?:får|slipper af med) \d+ \D+(\d+)", text)
        assert told == [after.pieces[each]] * has_changed
    if not after.home:
        assert numbers(r"mangler (\d+)", text) == [after.line + 1 - after.hind(dog)]
    assert ("Dermed vinder" in text) == (after.winner != race.now.winner)


def check_could(race):
    dog = race.now.turn
    text = said(race.game, f"hvad skal {race.names[dog]} slå for at blive kortere")
    faces = sorted(set(race.rules["die"]))
    after = {f: race.after(len(race.dice)).play([f]) for f in faces}
    due = [f for f in faces if after[f].pieces[dog] < race.now.pieces[dog]]
    own = "".join(
        re.findall(rf"(?:kortere hund med|hvis {race.names[dog]} slår) (.*?)(?:hvis|\.)", text)
    )
    named = [f for f in faces if re.search(rf"\b{face(f)}", own)]
    assert (faces if "hvilket som helst" in own else named) == due


def check_counts(race, dog, random):
    name, pips = race.names[dog], random.choice(race.rules["die"])
    states = [race.after(n) for n in range(len(race.dice) + 1)]
    moves = list(enumerate(pairwise(states), 1))
    due = {
        f"slået {pips}": [n for n, roll in enumerate(race.now.rolls, 1) if roll == (dog, pips)],
        "blevet længere": [n for n, (a, b) in moves if b.pieces[dog] > a.pieces[dog]],
        "blevet kortere": [n for n, (a, b) in moves if b.pieces[dog] < a.pieces[dog]],
    }
    for what, rolls in due.items():
        text = said(race.game, f"hvor mange gange har {name} {what}")
        assert numbers(r"(\d+) gang", text) == [len(rolls)] * bool(rolls)
        assert (" ikke " in text) != bool(rolls)
        for word, roll in zip(("første gang", "sidst"), rolls[:1] + rolls[-1:], strict=False):
            text = said(race.game, f"hvornår har {name} {what} {word}")
            assert numbers(r"kast (\d+)", text)[0] == roll
    number = random.randint(1, len(race.dice))
    text = said(race.game, f"hvor stod {name} efter kast {number}")
    assert re.search(rf"forpoterne \w* ?{place(states[number].front[dog], race.now.line)}\b", text)


def check_field(race, dog, random):
    field = random.randint(1, race.now.line)
    text = said(race.game, f"hvad er der på felt {field} i {race.names[dog]}s bane", lang="en")
    paw = race.rules["board"]["lanes"][dog][field - 1]
    assert text.split(f"Field {field} has ")[1].startswith(PRINTS[paw])


PRINTS = {R: "a red", B: "a blue", G: "a green", Y: "a yellow", "blank": "no", "unknown": "an unk"}


@pytest.mark.parametrize("seed", range(80))
def test_every_figure_agrees_with_the_replay(seed):
    race, random = Race(seed), Random(seed)
    check_leader_and_turn(race)
    for dog in race.to_go:
        check_needs(race, dog)
    for dog in race.names:
        check_length(race, dog)
    check_counts(race, random.choice(list(race.names)), random)
    check_field(race, random.choice(list(race.names)), random)
    for number in range(1, len(race.dice) + 1)[-3:]:
        check_roll(race, number, race.after(number - 1), race.after(number))
    if not race.now.over:
        check_what_if(race, random)
        check_could(race)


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


def any_question(form, game, random):
    """Words with the senses that the form needs, and some that it may have, in any order."""
    particulars = {
        "player": [*game.names.values(), "jeg"],
        "person": game.names.values(),
        "a_colour": game.rules.board.colours,
        "face": ["1er", "6er", "9er"],
        "field": ["felt 0", "felt 3", "felt 99"],
        "roll_number": ["kast 0", "kast 2", "kast 999"],
        "amount": ["3 stykker"],
        "paw": ["egen farve", "tomt", *(f"{colour} pote" for colour in game.rules.board.colours)],
        "rule": [rule.name for rule in game.rules.own_rules],
        "special": [special.name for special in game.rules.specials],
        "past": ["var"],
    }
    senses = [
        *map(random.choice, form.needs),
        *(s for s in sorted(form.may) if random.random() < 0.2),
    ]
    phrases = lexicon("da").senses.items()
    words = [
        list(particulars.get(sense, ()))
        or [" ".join(phrase) for phrase, token in phrases if token[0].name == sense]
        for sense in senses
    ]
    return " ".join(random.choice(each) for each in words if each)


@pytest.mark.parametrize("seed", range(16))
def test_any_question_on_any_evening_gets_whole_sentences(seed, monkeypatch):
    monkeypatch.setattr("gravhund_cli.odds.chances.BUDGET", 20_000)
    random = Random(seed)
    game, lang = replay(logs.log(*random_evening(random))), LANGUAGES[seed % 2]
    offered = [Voice(lang).tell(question) for question in for_this_moment(game)]
    assert all(ask(game, question, lang=lang)["topic"] for question in offered)
    questions = [examples[0] for examples in search_data(lang)["examples"].values()]
    questions += [any_question(form, game, random) for form in random.sample(forms(), 150)]
    for question in questions:
        text = said(game, question, player=random.choice(list(game.names)), lang=lang)
        assert re.fullmatch(r"[^a-zæøå ][^{}]*[.?«\"]|.*\n  gravhund .*", text), (question, text)
        assert not re.search(r"None|  \w.*\.$| [.,]", text.partition("\n")[0]), (question, text)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("hvor mange seksere har Alma slået?", "Alma har ikke slået en sekser."),
        (
            "hvor mange kast er der slået?",
            "3 gange. Terningen har vist en etter 2 gange og en treer",
        ),
        ("how many threes has Søren rolled?", "Søren har slået en treer 1 gang (kast 2)."),
        ("hvor mange slog Søren?", "I kast 2 slog Søren en treer"),
    ],
)
def test_how_many_rolls_gets_a_tally_and_how_many_pips_does_not(question, words):
    log = logs.log(header(rules("- " * 9)), rolled(R, 1), rolled(B, 3), rolled(R, 1))
    assert words in said(log, question)
