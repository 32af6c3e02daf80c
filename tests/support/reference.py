"""The rules again, written from their text and apart from the engine, to check it against.

It does as it is told: `evenings.py` judges whether an event is allowed. It can also make one slip
on purpose.
"""

from collections import Counter
from copy import copy

from tests.support import logs

DEFAULTS = {"ends": "first_home", "start_on": [], "specials": [], "own_rules": []}


def header(rules, seats, head_starts, start_pieces=None):
    """Leaves out the keys at their default, and says a later format only if it must."""
    rules = {key: value for key, value in rules.items() if (key, value) not in DEFAULTS.items()}
    is_new = head_starts or rules["finish"] == "bounce" or rules.keys() & DEFAULTS
    number = 3 if start_pieces or "own_rules" in rules else 2 if is_new else 1
    number = 4 if has_text(rules.get("own_rules", [])) else number
    start = logs.header(rules, seats, format=number)
    for player in start["players"]:
        if player["colour"] in head_starts:
            player["head_start"] = head_starts[player["colour"]]
        if player["colour"] in (start_pieces or {}):
            player["start_pieces"] = start_pieces[player["colour"]]
    return start


def has_text(own_rules):
    return any("text" in rule for rule in own_rules)


def but_for_text(rule):
    return {key: value for key, value in rule.items() if key != "text"}


class Reference:
    def __init__(self, rules, seats, head_starts=None, start_pieces=None):
        head_starts = {dog: field for dog, field in (head_starts or {}).items() if field}
        self.rules, self.seats = rules, list(seats)
        self.first = self.turn = seats[0]  # after the end, `turn` is where playing on would begin
        self.line = len(rules["board"]["lanes"][seats[0]])
        self.front = {seat: head_starts.get(seat, 0) for seat in seats}
        self.pieces = dict.fromkeys(seats, rules["start_pieces"]) | (start_pieces or {})
        self.in_a_row, self.used = Counter(), Counter()  # by a rule's name and a dog
        self.this_turn = []  # who has rolled since the turn last passed
        self.owed = dict.fromkeys(seats, 0)
        self.home, self.gone = [], set()
        self.over = self.given_up = False
        self.decided_for = None
        self.reminded = []  # the names of the reminders, for each roll
        self.rolls, self.history = [], [header(rules, seats, head_starts, start_pieces)]
        self.slip = self.slipped_dog = None
        self.paws = []  # what lay under each roll

    @property
    def dogs(self):
        return {seat: (self.front[seat], self.pieces[seat]) for seat in self.seats}

    @property
    def places(self):
        if self.decided_for:
            return [self.decided_for]
        return [] if self.given_up else list(self.home)

    @property
    def winner(self):
        is_settled = self.over or self.rule("ends") != "end_of_round"
        return self.places[0] if self.places and is_settled else None

    @property
    def status(self):
        if not self.over:
            return "in_progress"
        return "finished" if self.places else "abandoned"

    def rule(self, key):
        return self.rules.get(key, DEFAULTS[key])

    def hind(self, dog):
        spans, pieces = self.rules["spans"], self.pieces[dog]
        return self.front[dog] - (spans[pieces] if spans else pieces + 1)

    def races(self, dog):
        return dog in self.seats and dog not in self.home and dog not in self.gone

    def racing(self):
        return [seat for seat in self.seats if self.races(seat)]

    def clockwise(self, dog):
        """The other seats, from the next one on."""
        at = self.seats.index(dog)
        return self.seats[at + 1 :] + self.seats[:at]

    def next_player(self, dog):
        return next(filter(self.races, self.clockwise(dog)), None)

    def play(self, dice):
        for pips in dice:
            if not self.over:
                self.roll(pips)
        return self

    def roll(self, pips, slip=None, off_by=1, landed=None):
        dog, self.slip, self.off_by = self.turn, slip, off_by
        self.rolls.append((dog, pips))
        self.write("rolled", player=dog, pips=pips, landed=landed)
        owed, standing = self.owed[dog], {end: self.alone(end) for end in ("first", "last")}
        field, special = self.due(dog, pips) if landed is None else landed, {}
        adding = list(self.own_rules_that_apply(dog, pips, standing, None, before_the_move=True))
        self.paws.append("blank")
        self.reminded.append([])
        if field is not None:
            self.front[dog] = field = field + (off_by if self.slips("miscount", dog) else 0)
            self.paws[-1] = self.paw_under(dog)
            if self.comes_home(dog):
                return self.pass_turn()
            self.land(dog)
            special = next((s for s in self.rule("specials") if field in s["fields"]), {})
            self.act(special, dog)
        turns = [
            "again" if pips in self.rules["roll_again_on"] or "roll_again" in special else "over"
        ]
        turns += [rule["then"].get("turn") for rule in adding]
        for rule in self.own_rules_that_apply(dog, pips, standing, field, before_the_move=False):
            if "then" not in rule:
                self.reminded[-1].append(rule["name"])
                continue
            self.carry_out(rule["then"], dog)
            turns.append(rule["then"].get("turn"))
        if [*filter(None, turns)][-1] == "again" and self.races(dog) and self.owed[dog] == owed:
            self.this_turn = [*(each for each in self.this_turn if each == dog), dog]
            return None
        return self.pass_turn()

    def own_rules_that_apply(self, dog, pips, standing, reached, before_the_move):
        """Each in its turn, so that it sees what the earlier ones did. It counts their uses."""
        for rule in self.rule("own_rules"):
            when, key = rule.get("when"), (rule["name"], dog)
            if not when or ("add_pips" in rule.get("then", ())) != before_the_move:
                continue
            self.in_a_row[key] = self.in_a_row[key] + 1 if pips in when.get("rolled", []) else 0
            in_a_row = self.in_a_row[key]
            if in_a_row == when.get("in_a_row"):
                self.in_a_row[key] = 0
            lane = self.rules["board"]["lanes"][dog]
            paw = lane[reached - 1] if reached and reached <= self.line else "unknown"
            facts = {
                "rolled": pips,
                "in_a_row": in_a_row,
                "roll_in_turn": self.this_turn.count(dog) + 1,
                "field": self.front[dog],
                "paw": "own" if paw == dog else paw if paw in ("blank", "unknown") else "other",
                "beside": reached is not None and bool(self.whom("beside", dog)),
                "was": next((end for end, dogs in standing.items() if dog in dogs), None),
                "dog": dog,
            }
            holds = all(
                facts[name] in value if isinstance(value, list) else facts[name] == value
                for name, value in when.items()
            )
            if holds and self.used[key] < rule.get("times", float("inf")):
                self.used[key] += 1
                yield rule

    def alone(self, end):
        """The dog that is first or last, in a list, or none."""
        order = sorted(self.racing(), key=self.hind, reverse=end == "first")
        return order[:1] if len(order) > 1 and self.hind(order[0]) != self.hind(order[1]) else []

    def whom(self, who, roller):
        others = [dog for dog in self.racing() if dog != roller]
        if who == "beside":
            return [
                dog for dog in others if 1 <= self.front[dog] == self.front[roller] <= self.line
            ]
        if who in ("first", "last"):
            return self.alone(who)
        return others if who == "others" else [roller]

    def carry_out(self, then, roller):
        for dog in self.whom(then.get("who", "roller"), roller):
            self.owed[dog] += then.get("miss_turns", 0)
            if self.front[dog] > self.line:
                continue
            keeps_one = self.rules["readings"]["last_piece"] == "keep" and self.pieces[dog] > 0
            pieces = self.pieces[dog] + then.get("pieces", 0)
            self.pieces[dog] = sorted([int(keeps_one), pieces, self.rules["max_pieces"]])[1]
            self.front[dog] = sorted([0, self.front[dog] + then.get("move", 0), self.line])[1]
            self.front[dog] = then.get("go_to", self.front[dog])
            if "swap" in then and self.front[roller] <= self.line:
                self.front[dog], self.front[roller] = self.front[roller], self.front[dog]

    def count_of(self, dog, pips):
        """How far those pips would count. It uses no rule up."""
        if not self.rule("own_rules"):
            return pips
        trial, standing = copy(self), {end: self.alone(end) for end in ("first", "last")}
        trial.in_a_row, trial.used = Counter(self.in_a_row), Counter(self.used)
        adding = trial.own_rules_that_apply(dog, pips, standing, None, before_the_move=True)
        added = [rule["then"]["add_pips"] for rule in adding]
        return pips + sum(pips if each == "pips" else each for each in added)

    def due(self, dog, pips):
        """The field that these pips take the dog to, or None if it stays."""
        front, to_go = self.front[dog], self.line + 1 - self.hind(dog)
        if front == 0 and self.rule("start_on") and pips not in self.rule("start_on"):
            return None
        pips = self.count_of(dog, pips)
        if pips <= 0:
            return None
        if pips <= to_go or self.rules["finish"] == "any_roll":
            return front + pips
        return max(0, front + 2 * to_go - pips) if self.rules["finish"] == "bounce" else None

    def act(self, special, dog):
        self.owed[dog] += special.get("miss_turns", 0)
        furthest = max(self.line, self.front[dog])
        self.front[dog] = max(0, min(furthest, self.front[dog] + special.get("move", 0)))

    def comes_home(self, dog):
        if self.hind(dog) <= self.line:
            return False
        self.home.append(dog)
        if self.rule("ends") == "first_home" or not self.racing():
            self.end()
        return True

    def pass_turn(self):
        self.this_turn = []
        while self.racing():
            self.turn = self.clockwise(self.turn)[0]
            if self.turn == self.first and self.home and self.rule("ends") == "end_of_round":
                self.end()
            if self.races(self.turn):
                if not self.owed[self.turn]:
                    return
                self.owed[self.turn] -= 1
        self.end()

    def end(self):
        self.over = True
        if self.rule("ends") == "end_of_round":
            self.home.sort(key=lambda dog: -self.hind(dog))

    def slips(self, kind, dog):
        if self.slip != kind:
            return False
        self.slip, self.slipped_dog = None, dog
        return True

    def paw_under(self, dog):
        on_board = 1 <= self.front[dog] <= self.line
        return self.rules["board"]["lanes"][dog][self.front[dog] - 1] if on_board else "blank"

    def land(self, dog):
        while dog:
            paw = self.paw_under(dog)
            if paw == dog:
                return self.shorten(dog)
            target = self.target(dog, paw)
            if target and self.slips("wrong_dog", self.next_player(target)):
                target = self.next_player(target)
            dog = target and self.hit(target)
        return None

    def target(self, dog, paw):
        if paw in ("blank", "unknown"):
            return None
        if self.races(paw):
            return paw if self.rules["who_grows"] == "paw_owner" else dog
        answers = {"nothing": None, "next_player": self.next_player(dog), "lander": dog}
        return answers[self.rules["readings"]["absent_colour"]]

    def shorten(self, dog):
        if self.pieces[dog] < self.rules["max_pieces"] and self.slips("own_paw_grew", dog):
            self.pieces[dog] += 1
        elif self.slips("forgot_effect", dog):
            pass
        elif self.pieces[dog] > (self.rules["readings"]["last_piece"] == "keep"):
            self.rebuild(dog, -1)
        elif self.rules["nothing_to_remove"] == "step_forward":
            self.front[dog] += 1

    def hit(self, dog):
        """Gives the dog if it lands anew."""
        readings = self.rules["readings"]
        if readings["past_line"] == "safe" and self.front[dog] > self.line:
            return None
        if self.slips("forgot_effect", dog):
            return None
        if self.pieces[dog] < self.rules["max_pieces"]:
            return self.rebuild(dog, 1)
        was, self.front[dog] = self.front[dog], max(0, self.front[dog] - self.rules["step_back"])
        return dog if self.front[dog] != was and readings["step_back_field"] == "applies" else None

    def rebuild(self, dog, change):
        self.pieces[dog] += change
        if self.front[dog] + self.off_by >= 0 and self.slips("misplaced", dog):
            self.front[dog] += self.off_by
            self.comes_home(dog)

    def skip(self):
        self.write("skipped", player=self.turn)
        self.pass_turn()

    def adjust(self, dog, front=None, pieces=None):
        self.write("adjusted", player=dog, front=front, pieces=pieces)
        self.set_down(dog, front, pieces)

    def set_down(self, dog, front, pieces):
        self.front[dog] = self.front[dog] if front is None else front
        self.pieces[dog] = self.pieces[dog] if pieces is None else pieces
        if self.comes_home(dog) and dog == self.turn:
            self.pass_turn()

    def leave(self, dog):
        self.write("left", format=2, player=dog)
        self.gone.add(dog)
        if dog == self.turn:
            self.pass_turn()

    def join(self, name, dog, after, head_start=None, start_pieces=None):
        keys = {"after": after, "head_start": head_start, "start_pieces": start_pieces}
        self.write("joined", format=2 if start_pieces is None else 3, name=name, colour=dog, **keys)
        if dog in self.gone:
            self.gone.remove(dog)
            return
        self.seats.insert(self.seats.index(after) + 1, dog)
        self.front[dog], self.pieces[dog] = head_start or 0, self.rules["start_pieces"]
        if start_pieces is not None:
            self.pieces[dog] = start_pieces
        self.owed[dog] = 0

    def leaders(self):
        return [d for d in self.racing() if self.hind(d) == max(map(self.hind, self.racing()))]

    def table_rule(self, name):
        rules = (rule for rule in self.rule("own_rules") if "then" not in rule)
        return next((rule for rule in rules if rule["name"] == name), None)

    def may_use(self, name, dog):
        rule = self.table_rule(name)
        return rule and ("when" in rule or self.used[name, dog] < rule.get("times", float("inf")))

    def decide(self, rule=None, player=None, dogs=None, turn=None, winner=None):
        self.write(
            "decided", format=4, rule=rule, player=player, dogs=dogs, turn=turn, winner=winner
        )
        if rule and "when" not in self.table_rule(rule):
            self.used[rule, player] += 1
        for dog in dogs or []:
            if not self.over:
                self.set_down(dog["player"], dog.get("front"), dog.get("pieces"))
        if turn and self.races(turn) and not self.over:
            self.turn, self.this_turn = turn, []
        if winner:
            self.over, self.decided_for = True, winner

    def adopt(self, rule, value, keep_counts=None):
        number = 2 if rule != "own_rules" else 4 if keep_counts or has_text(value) else 3
        self.write("adopted", format=number, rule=rule, value=value, keep_counts=keep_counts)
        if rule == "own_rules":
            old = list(map(but_for_text, self.rule("own_rules"))) if keep_counts else []
            kept = [each["name"] for each in value if but_for_text(each) in old]
            self.in_a_row, self.used = (
                Counter({key: n for key, n in counts.items() if key[0] in kept})
                for counts in (self.in_a_row, self.used)
            )
        self.rules = {**self.rules, rule: value}
        if (rule, value) == ("ends", "all_home"):
            self.over = False

    def game_ended(self):
        """The true claim: it names the winner, or gives the game up if there is none yet."""
        self.history.append(logs.event("game_ended", winner=self.winner))
        self.given_up, self.over = self.winner is None, True

    def write(self, kind, **keys):
        self.history.append(logs.event(kind, **{k: v for k, v in keys.items() if v is not None}))

    def events(self):
        return list(self.history)

    def log(self):
        return logs.log(*self.events())
