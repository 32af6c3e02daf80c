"""Made-up rulesets and games, using every house rule and reading."""

from hypothesis import strategies

from tests.support import logs
from tests.support.reference import Reference


def random_rules(random, unknown=False, format_2=False):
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
    rules = logs.rules(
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
    return with_format_2(random, rules) if format_2 else rules


def with_format_2(random, rules):
    """Mixes in each of the new rules, or not. Keys at their default are left out."""
    rules, faces = dict(rules), sorted(set(rules["die"]))
    if random.random() < 0.7:
        rules["ends"] = random.choice(["all_home", "end_of_round"])
    if random.random() < 0.3:
        rules["start_on"] = sorted(random.sample(faces, random.randint(1, len(faces))))
    if random.random() < 0.3:
        rules |= {"finish": "bounce", "die": rules["die"] + [1] * (1 not in faces)}
    if random.random() < 0.6:
        rules["specials"] = random_specials(random, length_of(rules))
    return rules


def length_of(rules):
    return len(next(iter(rules["board"]["lanes"].values())))


def random_specials(random, length):
    fields = random.sample(range(1, length + 1), random.randint(1, length))
    count = random.randint(1, min(4, len(fields)))
    specials = []
    for number in range(count):
        move = random.choice([-20, -3, -1, 1, 2, 5, 20])
        effects = [{"miss_turns": random.randint(1, 3)}, {"move": move}, {"roll_again": True}]
        place = {"name": f"ting {number + 1}", "fields": sorted(fields[number::count])}
        specials.append(place | random.choice(effects))
    return specials


def random_own_rules(random, rules):
    """One to four rules that keep the format's limits on this board and die."""
    return [
        random_own_rule(random, rules, f"regel {number + 1}")
        for number in range(random.randint(1, 4))
    ]


def with_table_rules(random, rules, own_rules):
    """The own rules, some with a text, among a joker, a free rule and a reminder."""
    told = [
        rule | {"text": "Sådan gør vi."} if random.random() < 0.2 else rule for rule in own_rules
    ]
    reminder = random_own_rule(random, rules, "gø") | {"text": "Gø som en hund!"}
    del reminder["then"]
    joker = {"name": "joker", "text": "Brug dit kødben.", "times": random.randint(1, 2)}
    mixed = [*told, joker, reminder, {"name": "fri", "text": "I bestemmer."}]
    return random.sample(mixed, len(mixed))


def random_own_rule(random, rules, name):
    def some(values):
        return sorted(random.sample(list(values), random.randint(1, len(values))))

    def pick(options, *counts):
        keys = random.sample(list(options), random.choice(counts))
        return {key: value for key, value in options.items() if key in keys}

    adds_pips, fields = random.random() < 0.3, range(length_of(rules) + 1)
    conditions = {
        "rolled": some(sorted(set(rules["die"]))),
        "roll_in_turn": some([1, 2, 3]),
        "field": some(fields),
        "was": random.choice(["first", "last"]),
        "dog": some(rules["board"]["colours"]),
    }
    if not adds_pips:
        conditions |= {"paw": random.choice(["own", "other", "blank"]), "beside": True}
    when = pick(conditions, 1, 1, 2)
    if "rolled" in when and random.random() < 0.4:
        when["in_a_row"] = random.choice([2, 2, 3])
    turn = {"turn": random.choice(["again", "over"])}
    if adds_pips:
        then = {"add_pips": random.choice([-6, -2, -1, 1, 2, 20, "pips"])} | pick(turn, 0, 0, 1)
    else:
        who = random.choice(["roller", "roller", "others", "first", "last", "beside"])
        moves = [{"move": random.choice([-20, -2, 1, 3])}, {"go_to": random.choice([0, *fields])}]
        moves += [{"swap": True}] * 2 * (who in ("first", "last"))
        effects = {"pieces": random.choice([-20, -1, 1, 2]), **random.choice(moves)}
        then = pick({**effects, "miss_turns": random.randint(1, 3), **turn}, 1, 1, 2, 3)
        if who == "roller" and "miss_turns" in then:
            then.pop("turn", None)
        if who != "roller" or random.random() < 0.2:
            then = {"who": who, **then}
    times = {"times": random.randint(1, 3)} if random.random() < 0.3 else {}
    return {"name": name, "when": when, "then": then, **times}


def random_start_pieces(random, rules, seats):
    return {seat: random.randint(0, rules["max_pieces"]) for seat in seats if random.random() < 0.2}


def random_seats(random, rules):
    colours = rules["board"]["colours"]
    return random.sample(colours, random.randint(2, len(colours)))


def random_head_starts(random, rules, seats):
    return {seat: random.randint(1, length_of(rules)) for seat in seats if random.random() < 0.2}


def random_game(random, rolls=60, unknown=False, format_2=False, format_3=False):
    rules = random_rules(random, unknown, format_2 or format_3)
    dice = [random.choice(rules["die"]) for _ in range(rolls)]
    seats = random_seats(random, rules)
    head_starts = random_head_starts(random, rules, seats) if format_2 else None
    if not format_3:
        return Reference(rules, seats, head_starts).play(dice)
    rules["own_rules"] = random_own_rules(random, rules)
    return Reference(rules, seats, head_starts, random_start_pieces(random, rules, seats)).play(
        dice
    )


games = strategies.builds(
    random_game, strategies.randoms(use_true_random=True), format_2=strategies.booleans()
)
