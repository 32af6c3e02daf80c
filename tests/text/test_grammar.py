import pytest

from gravhund_cli.text.grammar import Grammar


def danish(value, form):
    return Grammar("da", {}, board_length=24).inflect(value, form)


@pytest.mark.parametrize(
    ("form", "expected"),
    {
        "face": {
            1: "en etter",
            2: "en toer",
            3: "en treer",
            4: "en firer",
            5: "en femmer",
            6: "en sekser",
            8: "8 øjne",
        },
        "fields": {1: "1 felt", 2: "2 felter"},
        "pips": {1: "1 øje", 2: "2 øjne"},
        "pieces": {0: "ingen kropsstykker", 1: "1 kropsstykke", 2: "2 kropsstykker"},
        "owner": {
            "Alma": "Almas",
            "Niels": "Niels'",
            "Max": "Max'",
            "Liz": "Liz'",
            "JENS": "JENS'",
            "Nr 2": "Nr 2's",
        },
        "at": {0: "ved hundehuset", 24: "på felt 24", 25: "1 felt forbi målstregen"},
        "decimal": {28.54: "28,5"},
        "number": {9999: "9999", 100_000: "100.000"},
        "percent": {0: "0 %", 0.001: "<1 %", 0.5: "50 %", 0.999: ">99 %", 1: "100 %"},
        "Dog": {"rød": "Den røde gravhund"},
    }.items(),
)
def test_each_form_inflects_its_values(form, expected):
    assert {value: danish(value, form) for value in expected} == expected


@pytest.mark.parametrize(
    ("colour", "neuter", "definite"),
    [
        ("rød", "rødt", "røde"),
        ("blå", "blåt", "blå"),
        ("grøn", "grønt", "grønne"),
        ("gul", "gult", "gule"),
        ("grå", "gråt", "grå"),
        ("sort", "sort", "sorte"),
        ("hvid", "hvidt", "hvide"),
        ("brun", "brunt", "brune"),
        ("lyseblå", "lyseblåt", "lyseblå"),
        ("lilla", "lilla", "lilla"),
        ("orange", "orange", "orange"),
    ],
)
def test_colours_agree_with_their_nouns(colour, neuter, definite):
    assert danish(colour, "print") == f"et {neuter} poteaftryk"
    assert danish(colour, "dog") == f"den {definite} gravhund"


def test_a_colour_whose_forms_we_do_not_know_is_not_inflected():
    assert danish("turkis", "print") == "et poteaftryk i farven turkis"
    assert danish("turkis", "dog") == "hunden i farven turkis"
