"""The rules again, written from their text and apart from the engine, to check it against.

It can also make one slip on purpose.
"""

from tests.support import logs


class Reference:
    def __init__(self, rules, seats):
        self.rules, self.seats, self.turn, self.winner = rules, list(seats), seats[0], None
        self.line = len(rules["board"]["lanes"][seats[0]])
        self.front = dict.fromkeys(seats, 0)
        self.pieces = dict.fromkeys(seats, rules["start_pieces"])
        self.rolls = []
        self.slip = self.slipped_dog = None

    @property
    def dogs(self):
        return {seat: (self.front[seat], self.pieces[seat]) for seat in self.seats}

    def hind(self, dog):
        spans, pieces = self.rules["spans"], self.pieces[dog]
        return self.front[dog] - (spans[pieces] if spans else pieces + 1)

    def next_seat(self, dog):
        return self.seats[(self.seats.index(dog) + 1) % len(self.seats)]

    def play(self, dice):
        for pips in dice:
            if not self.winner:
                self.roll(pips)
        return self

    def roll(self, pips, slip=None, off_by=1):
        dog, self.slip, self.off_by = self.turn, slip, off_by
        self.rolls.append((dog, pips))
        if self.rules["finish"] != "exact" or self.hind(dog) + pips <= self.line + 1:
            self.front[dog] += pips + (off_by if self.slips("miscount", dog) else 0)
            if self.hind(dog) > self.line:
                self.winner = dog
                return
            self.land(dog)
        if pips not in self.rules["roll_again_on"]:
            self.turn = self.next_seat(dog)

    def slips(self, kind, dog):
        if self.slip != kind:
            return False
        self.slip, self.slipped_dog = None, dog
        return True

    def land(self, dog):
        while dog:
            on_board = 1 <= self.front[dog] <= self.line
            paw = self.rules["board"]["lanes"][dog][self.front[dog] - 1] if on_board else "blank"
            if paw == dog:
                return self.shorten(dog)
            target = self.target(dog, paw)
            if target and self.slips("wrong_dog", self.next_seat(target)):
                target = self.next_seat(target)
            dog = target and self.hit(target)
        return None

    def target(self, dog, paw):
        if paw in ("blank", "unknown"):
            return None
        if paw in self.seats:
            return paw if self.rules["who_grows"] == "paw_owner" else dog
        answers = {"nothing": None, "next_player": self.next_seat(dog), "lander": dog}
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
            if self.hind(dog) > self.line:
                self.winner = dog

    def events(self):
        return [logs.header(self.rules, self.seats), *(logs.rolled(*roll) for roll in self.rolls)]

    def log(self):
        return logs.log(*self.events())
