"""Made-up rulesets and games, using every house rule and reading."""

from hypothesis import strategies

from tests.support import logs
from tests.support.reference import Reference


def random_rules(random, unknown=False):
    colours = logs.COLOURS[: random.randint(2, 4)]
    length, most = random.randint(1, 30), random.choice([1, 2, 3, 7, 9])
    paws = [*colours, "blank", *["unknown"] * unknown]
    lanes = {colour: [random.choice(paws) for _ in range(length)] for colour in colours}
    finish = random.choice(["any_roll", "exact"])
    die = [
        random.randint(1, random.choice([3, 6, 20])) for _ in range(random.choice([1, 3, 6, 15]))
    ]
    die += [1] * (finish == "exact")
    faces = sorted(set(die))
    return logs.rules(
        board={"colours": colours, "lanes": lanes},
        die=die,
        start_pieces=random.randint(0, most),
        max_pieces=most,
        spans=random.choice([None, sorted(random.randint(1, 12) for _ in range(most + 1))]),
        step_back=random.choice([0, 1, 1, 2, 5]),
        who_grows=random.choice(["paw_owner", "lander"]),
        nothing_to_remove=random.choice(["nothing", "step_forward"]),
        finish=finish,
        roll_again_on=random.sample(faces, random.randint(0, min(2, len(faces) - 1))),
        last_piece=random.choice(["remove", "keep"]),
        absent_colour=random.choice(["nothing", "next_player", "lander"]),
        step_back_field=random.choice(["ignored", "applies"]),
        past_line=random.choice(["affected", "safe"]),
    )


def random_seats(random, rules):
    colours = rules["board"]["colours"]
    return random.sample(colours, random.randint(2, len(colours)))


def random_game(random, rolls=60, unknown=False):
    rules = random_rules(random, unknown)
    dice = [random.choice(rules["die"]) for _ in range(rolls)]
    return Reference(rules, random_seats(random, rules)).play(dice)


games = strategies.randoms(use_true_random=True).map(random_game)
