import pytest

from gravhund_cli.text.rulebook import TOPICS
from tests.support.running import ok, refused

QUESTIONS = {
    "goal": [
        "Hvad går spillet ud på?",
        "Hvordan vinder man?",
        "Hvad er målet med spillet?",
        "formål",
    ],
    "players": [
        "Hvor mange kan spille?",
        "Må man bytte kropsstykker?",
        "Kan vi spille i hold?",
        "Må jeg bruge de andres kropsstykker?",
        "bytte",
    ],
    "setup": [
        "Hvordan stiller man spillet op?",
        "Hvor mange kropsstykker starter man med?",
        "Hvor skal hunden stå fra start?",
        "Hvilken vej skal hovedet vende?",
        "Hvor skal terningen ligge?",
    ],
    "first_player": ["Hvem begynder?", "Hvem skal starte?", "Er det den yngste, der slår først?"],
    "turn_order": [
        "Hvilken vej går turen?",
        "Hvornår er det næste spillers tur?",
        "Må man slå igen på en sekser?",
    ],
    "move": ["Hvad gør jeg på min tur?", "Hvor langt må jeg rykke?", "Hvordan flytter man?"],
    "front_paws": ["Tæller bagpoterne, når man rykker?", "Hvilke poter tæller?", "forpoter"],
    "lengthen": [
        "Hvad sker der, når man lander på et poteaftryk?",
        "Hvis hund bliver længere?",
        "Jeg landede på en andens farve",
    ],
    "bone": ["Hvad bruges kødbenet til?", "kødben", "koedben"],
    "full_length": [
        "fuld længde",
        "Hvad nu, hvis hunden allerede har alle 7 kropsstykker?",
        "Hvor lang kan en hund blive?",
        "Hvornår skal man rykke tilbage?",
    ],
    "shorten": ["Hvad sker der på min egen farve?", "Hvordan bliver hunden kortere?"],
    "blank": ["Hvad sker der på et blankt felt?", "Feltet er tomt", "et felt uden poteaftryk"],
    "crossing": [
        "Hvad sker der, når forpoterne passerer målstregen?",
        "Hvad med de øjne, der er tilovers?",
        "Skal man slå præcist for at komme i mål?",
    ],
    "game_end": ["Hvornår slutter spillet?", "Hvornår er spillet slut?", "Hvornår har man vundet?"],
    "no_blocking": [
        "Kan man blokere hinanden?",
        "Må to hunde stå på samme felt?",
        "Kan man slå nogen hjem?",
    ],
    "disputes": ["Hvad gør vi, hvis vi er uenige?", "Vi er i tvivl om en regel"],
    "last_piece": ["Kan hunden miste sit sidste kropsstykke?"],
    "absent_colour": ["Hvad med en farve, som ingen spiller med?"],
    "step_back_field": ["Tæller feltet, når man bakker?"],
    "past_line": ["Kan hunden blive forlænget, når den er over målstregen?"],
}


def heading(*arguments):
    return ok("rules explain", *arguments).out.splitlines()[0]


@pytest.mark.parametrize(
    ("rule", "question"), [(r, q) for r, asked in QUESTIONS.items() for q in asked]
)
def test_plain_danish_finds_the_rule(rule, question):
    assert heading(question).endswith(f"[{rule}]")


@pytest.mark.parametrize("topic", TOPICS)
def test_every_id_finds_itself(topic):
    assert topic in QUESTIONS
    assert heading(topic).endswith(f"[{topic}]")
    assert f"[{topic}]" in ok("rules explain --lang en").out


def test_english_words_work_too():
    assert heading("who goes first", "--lang", "en") == "Who starts? [first_player]"
    assert heading("bone") == "Kødbenet [bone]"


def test_a_house_rule_is_shown_with_the_rule_that_it_changes():
    assert "4 kropsstykker" in ok("rules explain fuld længde --rules hurtig").out


def test_what_the_rules_do_not_answer_is_declined():
    assert "Det siger reglerne ikke noget om" in refused("rules explain flæskesteg", 2).err
    assert ok("rules explain flæskesteg --json").json == {"answered": False, "matches": []}
    assert ok("rules explain kødben --json").json["matches"][0] == "bone"
