"""Made-up evenings: logs with all that a table can do, and what the format says of each.

Like the reference, this is written from the text and apart from the program.
"""

from tests.support import logs
from tests.support.logs import event
from tests.support.random_games import (
    length_of,
    random_head_starts,
    random_own_rules,
    random_rules,
    random_seats,
    random_specials,
    random_start_pieces,
    with_table_rules,
)
from tests.support.reference import Reference, has_text, header

WARNINGS = {
    "adjusted",
    "skipped",
    "miscounted",
    "left",
    "joined",
    "rules_changed",
    "revised",
    "rewound",
    "decided",
}
SOFTENED = {"after_end", "not_in_game", "impossible_rule"}
NAMES = [*logs.NAMES, "Viggo", "Ida", "Karla", "Otto", "Ellen", "Bo"]


def keeps_the_limits(rules):
    faces, fields = set(rules["die"]), [f for s in rules.get("specials", []) for f in s["fields"]]
    return (
        (rules["finish"] == "any_roll" or 1 in faces)
        and set(rules["roll_again_on"]) < faces
        and set(rules.get("start_on", [])) <= faces
        and len(fields) == len(set(fields))
        and all(field <= length_of(rules) for field in fields)
        and all(fits_the_game(rule, rules) for rule in rules.get("own_rules", []))
    )


def fits_the_game(own_rule, rules):
    when, then = own_rule.get("when", {}), own_rule.get("then", {})
    return (
        set(when.get("rolled", [])) <= set(rules["die"])
        and max([*when.get("field", []), then.get("go_to", 0)]) <= length_of(rules)
        and set(when.get("dog", [])) <= set(rules["board"]["colours"])
    )


class Evening:
    """Judges a log that is not damaged: `game` is its Reference, and `findings` are sorted."""

    def __init__(self, events):
        self.events, self.standing, self.found = events, [], []
        self.noted_use = None  # who has just used a rule that did nothing by itself
        self.take_back()
        corrections = [seq for seq in self.standing if events[seq]["type"] == "setup_corrected"]
        self.setup_seq = max(corrections, default=0)
        self.set_up(events[self.setup_seq])
        for seq in self.standing:
            self.play(seq)

    def add(self, content):
        """Gives the evening with one more event. This one is used up."""
        if content["type"] in ("voided", "setup_corrected"):
            return Evening([*self.events, content])
        self.standing.append(len(self.events))
        self.events = [*self.events, content]
        self.play(self.standing[-1])
        return self

    @property
    def findings(self):
        """Each as (code, severity, line)."""
        return sorted((code, self.severity(code, seq), seq + 1) for code, seq in self.found)

    @property
    def ok(self):
        return all(self.severity(code, seq) == "warning" for code, seq in self.found)

    def severity(self, code, seq):
        is_a_decision = self.events[seq]["type"] == "decided"
        is_softened = (code in SOFTENED or is_a_decision) and seq < self.setup_seq
        return "warning" if code in WARNINGS or is_softened else "error"

    def take_back(self):
        kinds, has_warned = [content["type"] for content in self.events], False
        for seq, content in enumerate(self.events[1:], start=1):
            if content["type"] != "voided":
                self.standing.append(seq)
                has_warned = False
                continue
            target = content["target"]
            is_buried = {"rolled", "game_ended"} & set(kinds[target + 1 : seq])
            if target != self.standing[-1]:
                self.found.append(("revised", seq))
            elif (
                kinds[target] in ("rolled", "decided")
                and not has_warned
                and ((is_buried and kinds[target] == "rolled") or self.got_home(target))
            ):
                self.found.append(("rewound", seq))
                has_warned = True
            self.standing.remove(target)

    def got_home(self, seq):
        """Whether a roll that was taken back gets its dog home, after all that stands before it."""
        voided = {content["target"] for content in self.events if content["type"] == "voided"}
        kept = [(n, e) for n, e in enumerate(self.events) if n not in voided and "target" not in e]
        earlier = [e for n, e in kept if n < seq or e["type"] == "setup_corrected"]
        evening, roll = Evening(earlier), self.events[seq]
        game = evening.game
        if roll["type"] == "decided":
            places = game.places
            return evening.add(roll).game.places != places
        if game.over or not game.races(roll["player"]):
            return False
        game.this_turn *= game.turn == roll["player"]
        game.turn = roll["player"]
        game.roll(roll["pips"], landed=roll.get("landed"))
        return roll["player"] in game.home

    def set_up(self, setup):
        players = {player["colour"]: player for player in setup["players"]}
        seats = list(players)
        at = seats.index(setup["first"])
        head_starts = {seat: players[seat].get("head_start") for seat in seats}
        pieces = {seat: p["start_pieces"] for seat, p in players.items() if "start_pieces" in p}
        self.game = Reference(setup["rules"], seats[at:] + seats[:at], head_starts, pieces)
        self.names = {seat: players[seat]["name"] for seat in seats}
        ages = [players[seat].get("age") for seat in seats]
        is_checked = setup["rules"]["first_player"] == "youngest" and None not in ages
        if is_checked and min(ages) < ages[at]:
            self.found.append(("wrong_first_player", self.setup_seq))

    def play(self, seq):
        """Each type of event has a method, which plays it and gives the codes of its findings."""
        keys = dict(self.events[seq])
        kind = keys.pop("type")
        self.covered, self.noted_use = self.noted_use, None
        if (
            kind in ("rolled", "skipped", "adjusted", "left", "joined", "decided")
            and self.game.over
        ):
            codes = ["after_end"]
        elif "player" in keys and not self.game.races(keys["player"]):
            codes = ["not_in_game"]
        else:
            codes = getattr(self, kind)(**keys)
        self.found += [(code, seq) for code in codes]

    def take_turn(self, player):
        was, self.game.turn = self.game.turn, player
        if was != player:
            self.game.this_turn = []
        return [] if was == player else ["out_of_turn"]

    def rolled(self, player, pips, landed=None):
        codes, due = self.take_turn(player), self.game.due(player, pips)
        if pips not in self.game.rules["die"]:
            codes.append("impossible_pips")
        is_off = landed not in (None, self.game.front[player] if due is None else due)
        if is_off and self.covered != player:
            codes.append("miscounted")
        self.game.roll(pips, landed=landed)
        return codes

    def skipped(self, player):
        codes = self.take_turn(player)
        self.game.skip()
        return codes if self.covered == player else [*codes, "skipped"]

    def decided(self, rule=None, player=None, dogs=None, turn=None, winner=None, **_):
        game = self.game
        if not all(
            map(game.races, filter(None, [turn, winner, *(d["player"] for d in dogs or [])]))
        ):
            return ["not_in_game"]
        if rule and not game.may_use(rule, player):
            return ["impossible_rule"]
        if any(dog.get("pieces", 0) > game.rules["max_pieces"] for dog in dogs or []):
            return ["impossible_position"]
        if winner and (game.home or not (rule or winner in game.leaders())):
            return ["wrong_winner"]
        game.decide(rule, player, dogs, turn, winner)
        self.noted_use = None if dogs or turn or winner else player
        return ["decided"]

    def adjusted(self, player, front=None, pieces=None):
        if (pieces or 0) > self.game.rules["max_pieces"]:
            return ["impossible_position"]
        self.game.adjust(player, front, pieces)
        return ["adjusted"]

    def left(self, player, **_):
        self.game.leave(player)
        return ["left"]

    def joined(self, name, colour, after, head_start=None, start_pieces=None, **_):
        game = self.game
        is_taken = colour in game.seats or name in self.names.values()
        fits = colour in game.rules["board"]["colours"] and (head_start or 0) <= game.line
        if colour not in game.gone and (is_taken or not fits or after not in game.seats):
            return ["not_in_game"]
        if colour not in game.gone and (start_pieces or 0) > game.rules["max_pieces"]:
            return ["impossible_position"]
        self.names[colour] = name
        game.join(name, colour, after, head_start, start_pieces)
        return ["joined"]

    def adopted(self, rule, value, keep_counts=None, **_):
        game = self.game
        plays_on = (rule, value) == ("ends", "all_home") and game.racing() and not game.given_up
        plays_on = plays_on and not game.decided_for
        if game.over and not plays_on:
            return ["after_end"]
        if rule == "ends" and game.home and not plays_on and value != game.rule("ends"):
            return ["impossible_rule"]
        if not keeps_the_limits({**game.rules, rule: value}):
            return ["impossible_rule"]
        codes = [] if game.over else ["rules_changed"]
        game.adopt(rule, value, keep_counts)
        return codes

    def game_ended(self, winner):
        if winner and winner not in self.game.seats:
            return ["not_in_game"]
        if winner != self.game.winner:
            return ["wrong_winner"]
        self.game.game_ended()
        return []

    def setup_corrected(self, **_):
        return ["revised"]


def random_evening(random, legal=False):
    """The events of a log, header first. If `legal`, it has no error, however far it is read."""
    evening = Evening([random_setup(random, legal)])
    for _ in range(random.randint(5, 70)):
        if evening.game.over and random.random() < 0.2:
            break
        before, content = evening.events, random_event(random, evening)
        evening = evening.add(content)
        if legal and not evening.ok:
            evening = Evening(before)
    return evening.events


def random_setup(random, legal=False, rules=None):
    is_format_3 = random.random() < 0.4
    if not rules:
        rules = random_rules(random, format_2=random.random() < 0.8)
        rules["own_rules"] = random_own_rules(random, rules) if is_format_3 else []
        if random.random() < 0.35:
            rules["own_rules"] = with_table_rules(random, rules, rules["own_rules"])
    seats = random_seats(random, rules)
    pieces = random_start_pieces(random, rules, seats) if is_format_3 else {}
    setup = header(rules, seats, random_head_starts(random, rules, seats), pieces)
    setup["first"] = random.choice(seats)
    if random.random() < 0.2:
        for player in setup["players"]:
            is_youngest = legal and player["colour"] == setup["first"]
            player["age"] = 4 if is_youngest else random.randint(4, 6)
    return setup


def random_event(random, evening):
    makers = {  # how often during the game, and how often after it
        a_roll: (60, 2),
        a_skip: (3, 1),
        an_adjustment: (5, 1),
        a_leaving: (3, 1),
        a_joining: (6, 1),
        an_adoption: (6, 1),
        a_use: (20 if evening.game.rules.get("own_rules") else 0.3, 1),
        bedtime: (0.6, 0.5),
        playing_on: (0.5, 4),
        a_claim: (6 if evening.game.home else 1, 4),
        a_correction: (0.7, 0.5),
        an_undo: (50, 50) if evening.events[-1]["type"] == "voided" else (3, 2),
    }
    weights = [pair[evening.game.over] for pair in makers.values()]
    return random.choices(list(makers), weights)[0](random, evening)


def named(evening):
    """The colours that a line may name as a player's, whether or not the game has them."""
    players = (p for e in evening.events for p in e.get("players", [e] if "colour" in e else []))
    return sorted({player["colour"] for player in players})


def somebody(random, evening, in_turn):
    return evening.game.turn if random.random() < in_turn else random.choice(named(evening))


def a_roll(random, evening):
    game, dog = evening.game, somebody(random, evening, 0.92)
    roll = logs.rolled(dog, random.choice(game.rules["die"]))
    if random.random() < (0.6 if evening.noted_use else 0.08):
        front = game.front.get(dog, 0)
        roll["landed"] = max(0, front + random.choice([0, roll["pips"]]) + random.randint(-1, 1))
    return roll


def a_skip(random, evening):
    return event("skipped", player=somebody(random, evening, 0.7))


def an_adjustment(random, evening):
    front = {"front": random.randint(0, evening.game.line + 10)}
    pieces = {"pieces": random.randint(0, evening.game.rules["max_pieces"] + 1)}
    keys = random.choice([front, pieces, front | pieces])
    return event("adjusted", player=somebody(random, evening, 0.3), **keys)


def a_use(random, evening):
    game = evening.game
    names = [rule["name"] for rule in game.rule("own_rules")] or ["joker"]
    dogs = [
        {key: value for key, value in an_adjustment(random, evening).items() if key != "type"}
        | {"player": dog}
        for dog in random.sample(game.seats, random.randint(1, 2))
    ]
    turn, winner = ({key: somebody(random, evening, 0.2)} for key in ("turn", "winner"))
    shapes = [{}, {"dogs": dogs}, turn, {"dogs": dogs, **turn}, winner]
    keys = random.choices(shapes, [5, 5, 2, 2, 0.5])[0]
    player = somebody(random, evening, 0.7)
    return event("decided", format=4, rule=random.choice(names), player=player, **keys)


def bedtime(random, evening):
    winner = random.choice([*evening.game.leaders(), somebody(random, evening, 0)])
    return event("decided", format=4, winner=winner)


def a_leaving(random, evening):
    return event("left", format=2, player=somebody(random, evening, 0.3))


def a_joining(random, evening):
    game = evening.game
    colours = game.rules["board"]["colours"]
    free = [colour for colour in colours if colour in game.gone or colour not in game.seats]
    colour = random.choice(free if free and random.random() < 0.8 else colours)
    name = random.choice([evening.names.get(colour, "Viggo"), *random.sample(NAMES, 2)])
    after = random.choice(random.choice([game.seats, named(evening), colours]))
    keys = {"head_start": random.randint(1, game.line)} if random.random() < 0.3 else {}
    if random.random() < 0.2:
        keys |= {"format": 3, "start_pieces": random.randint(0, game.rules["max_pieces"] + 1)}
    return event("joined", **{"format": 2, **keys}, name=name, colour=colour, after=after)


def an_adoption(random, evening):
    game = evening.game
    faces = sorted({*game.rules["die"], random.choice([1, 1, 7])})
    some_faces = sorted(random.sample(faces, random.randint(0, min(2, len(faces)))))
    specials = random_specials(random, game.line + random.choice([0, 0, 2]))
    values = {
        "step_back": [0, 1, 3],
        "who_grows": ["paw_owner", "lander"],
        "nothing_to_remove": ["nothing", "step_forward"],
        "finish": ["any_roll", "exact", "bounce"],
        "roll_again_on": [some_faces],
        "start_on": [some_faces],
        "specials": [[], specials, specials, [*specials, {**specials[0], "name": "en til"}]],
        "ends": ["first_home", "all_home", "end_of_round"],
        "own_rules": [
            [],
            game.rule("own_rules"),
            with_table_rules(random, game.rules, []),
            *[game.rule("own_rules")[:0:-1]] * 2,
            *(random_own_rules(random, r) for r in (game.rules, game.rules, random_rules(random))),
        ],
    }
    rule = random.choice([*values, "ends", "own_rules"])
    value = random.choice(values[rule])
    if rule != "own_rules":
        return event("adopted", format=2, rule=rule, value=value)
    if random.random() < 0.6:
        return event("adopted", format=4, rule=rule, value=value, keep_counts=True)
    return event("adopted", format=4 if has_text(value) else 3, rule=rule, value=value)


def playing_on(random, evening):
    return event("adopted", format=2, rule="ends", value="all_home")


def a_claim(random, evening):
    anybody = random.choice([None, *named(evening)])
    return event("game_ended", winner=random.choice([evening.game.winner, anybody]))


def a_correction(random, evening):
    start = evening.events[evening.setup_seq]
    setup = random.choice(
        [
            {**start, "first": random.choice(start["players"])["colour"]},
            random_setup(random, rules=start["rules"]),
            random_setup(random),
        ]
    )
    return {**setup, "type": "setup_corrected", "format": max(setup["format"], 2)}


def an_undo(random, evening):
    if not evening.standing:
        return a_roll(random, evening)
    is_late = random.random() < 0.25
    return event("voided", target=random.choice(evening.standing[0 if is_late else -1 :]))
