"""Chooses what a tale tells: the house rules, the lead, a moment for each dog, and the finish."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from gravhund_cli.engine import play
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Rolled
from gravhund_cli.story import highlights
from gravhund_cli.story.beats import GROWING, LANDINGS, SPECIALS, Beat, all_beats

_ROOM = 7
"""What can be left out is told only while fewer steps than this are."""
_LAST_CHANCES = 3
_LEADERS = 2
_CAUGHT_UP = 3
"""The fewest fields by which a lead that was told must shrink, to be told again."""
_LONG_WAY = 5
"""The fewest fields that an own rule must move a dog to be worth telling more than once."""
_ALWAYS_TOLD = ("aside", "rule", "reminder", "by_rule", "wins", "wins_the_round", "home", "placed")
_HOMECOMINGS = {"wins", "home"}
_GAPS = {"leads", "overtakes", "level", "far_behind"}
_MOMENTS = ("out_at_last", *SPECIALS, "rule_again", "shrank", "in_a_row", "dash", "crawl", "hit")
"""What makes the best moment for a dog that has had none, best first."""


class Plot:
    """Chooses which of a game's beats its tale tells."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._race = highlights.race_for_the_win(game)
        self._rolls = [step for step in self._race if isinstance(step.event, Rolled)]
        self._last_chances = _last_chances(self._rolls)
        too_high = [s.roll for s in self._rolls if s.arrival.kind in ("overshot", "bounced")]
        self._chances = {*self._last_chances, *too_high[:1]}
        self._by_step = all_beats(game, self._chances)
        self._all = [beat for beats in self._by_step.values() for beat in beats]
        self._finale = min(self._last_chances, default=game.latest_roll + 1)
        self._chosen: set[Beat] = set()
        self._choose()

    @property
    def scenes(self) -> list[list[Beat]]:
        """The chosen beats in order, in one list for each step that has any."""
        each = ([b for b in beats if b in self._chosen] for beats in self._by_step.values())
        return [scene for scene in each if scene]

    def tells_all_of(self, step: Step) -> bool:
        """Whether all the step's beats are chosen, or all but its pips when its outcome is told."""
        left_out = [b for b in self._by_step[step.event.seq] if b not in self._chosen]
        is_mentioned = any(b.effects for b in self._by_step[step.event.seq] if b in self._chosen)
        # Where a landing is told, the listener knows that the dog has moved.
        return all(beat.is_of_the_move and is_mentioned for beat in left_out)

    def is_in_the_finale(self, step: Step) -> bool:
        """Whether the step comes at or after the first of the last chances to get home."""
        return step.roll >= self._finale

    def _choose(self) -> None:
        self._take(beat for beat in self._all if beat.kind in _ALWAYS_TOLD)
        self._take(self._finish())
        self._take(self._firsts())
        self._take(self._long_waits())
        self._take(self._leads())
        self._take(self._last_lead())
        self._take(self._longest_dog())
        for dog in self._game.dogs:
            self._take(self._moment_for(dog))
        for beat in self._extras():
            if len(self.scenes) < _ROOM:
                self._take([beat])
        if self._rolls and all(b.step.roll > len(self._game.dogs) for b in self._chosen):
            self._take(self._beats_of(self._rolls[0])[:1])
        for scene in self.scenes:
            kinds = {beat.kind for beat in scene}
            tells_the_roll = any(beat.effects for beat in scene)
            if kinds & _HOMECOMINGS or (tells_the_roll and kinds & _GAPS):
                self._take(self._beats_of(scene[0].step))  # or the outcome would not add up

    def _take(self, beats: Iterable[Beat]) -> None:
        """Chooses the beats, along with any move or landing of the same roll that explains them."""
        for beat in list(beats):
            own_rule = beat.effects[0].own_rule if beat.effects else None
            needs_the_move = own_rule or beat.is_of_the_move or beat.kind == "again"
            needs_the_landing = own_rule and (own_rule.when.paw or own_rule.then.pieces)
            self._chosen.add(beat)
            self._chosen.update(
                other
                for other in self._beats_of(beat.step)
                if (needs_the_move and other.is_of_the_move)
                or (needs_the_landing and (other.kind in LANDINGS or "rule" in other.facts))
            )

    def _beats_of(self, step: Step) -> list[Beat]:
        return self._by_step[step.event.seq]

    def _of_kind(self, *kinds: str) -> list[Beat]:
        return [beat for beat in self._all if beat.kind in kinds]

    def _remark(self, kind: str, step: Step, **facts: object) -> Beat:
        """Adds a beat on how things stand after the step to that step's beats, and returns it."""
        beat = Beat(kind, step, facts)
        self._beats_of(step).append(beat)
        return beat

    def _finish(self) -> Iterator[Beat]:
        """Yields the last rolls that could get a dog home, and all that then befalls that dog."""
        watched: set[str] = set()
        for step in self._rolls:
            if step.roll in self._chances:
                yield self._beats_of(step)[0]
            if step.roll in self._last_chances:
                watched.add(step.rolled.player)
            changed: dict[str, Beat] = {}
            for beat in self._beats_of(step):
                dogs = [effect.dog for effect in beat.effects if effect.dog in watched]
                if dogs:
                    yield beat
                changed |= {e.dog: beat for e in beat.effects if e.after != e.before}
                # Even if the dog stays, the listener has lost count.
                if beat.kind in ("miscounted", "by_rule"):
                    changed[beat.dog] = beat
            for dog, beat in changed.items():
                is_said = beat.is_of_the_move and "fields" in beat.facts
                if dog in watched and dog in step.after.racing and not is_said:
                    yield self._remark("to_go", step, dog=dog, fields=highlights.to_go(step)[dog])

    def _firsts(self) -> Iterator[Beat]:
        """Yields the first time that a dog grew, and that each house rule and special acted."""
        for kinds in (GROWING, ("stuck",), ("again",), ("hopped",)):
            yield from self._of_kind(*kinds)[:1]
        if not self._of_kind(*GROWING):
            yield from self._of_kind("pushed_back")[:1]
        yield from {b.facts["thing"]: b for b in reversed(self._of_kind(*SPECIALS))}.values()

    def _long_waits(self) -> Iterator[Beat]:
        """Yields the first dog to get out of the doghouse, and the end of each dog's longest
        wait."""
        yield from self._of_kind("out", "out_at_last")[:1]
        waits = sorted(self._of_kind("still_stuck", "out_at_last"), key=lambda b: b.facts["times"])
        yield from {beat.dog: beat for beat in waits}.values()

    def _leads(self) -> Iterator[Beat]:
        """Yields the winner's worst moment and the way back, and the last changes of leader."""
        low = highlights.great_comeback(self._game)
        if low:
            rival = highlights.leaders_and_gap(low.step)[0][0]
            yield self._remark("far_behind", low.step, dog=low.dog, rival=rival, fields=low.size)
            dashes = [beat for beat in self._of_kind("dash") if beat.dog == low.dog]
            yield from [beat for beat in dashes if beat.step.roll > low.step.roll][:1]
        spells = _spells_in_the_lead([s for s in self._rolls if not self.is_in_the_finale(s)])
        last_leader = None
        for dog, spell in spells[-_LEADERS:]:
            step, passed, last_leader = spell[0], last_leader, dog
            if passed and _has_passed(step, dog, passed):
                yield from (b for b in self._beats_of(step) if b.dog == dog or "rule" in b.facts)
                yield self._remark("overtakes", step, dog=dog, rival=passed)
                continue
            # A lead means nothing before everybody has rolled.
            settled = [step for step in spell if step.roll >= len(step.after.racing)]
            if not settled:
                continue
            step = max(settled, key=lambda step: highlights.leaders_and_gap(step)[1])
            if not (low and abs(low.step.roll - step.roll) <= len(self._game.dogs)):
                gap = highlights.leaders_and_gap(step)[1]
                yield self._remark("leads", step, dog=dog, fields=gap)

    def _last_lead(self) -> Iterator[Beat]:
        """Yields who led just before the win, unless that is what the listener believes already.

        It is told at the roll that made it so or, for a lead that has dwindled, at the last.
        """
        race = [s for s in self._race[:-1] if s.changes_the_race and not s.after.race.home]
        if not (self._game.winner and race and len(race[-1].after.racing) > 1):
            return
        leaders, gap = highlights.leaders_and_gap(race[-1])
        told = [beat for scene in self.scenes for beat in scene if beat.kind in _GAPS]
        believed, believed_gap = highlights.leaders_and_gap(told[-1].step) if told else ([], 0)
        if leaders == believed:
            if believed_gap - gap >= max(gap, _CAUGHT_UP):
                yield self._remark("leads", race[-1], dog=leaders[0], fields=gap)
            return
        *_, step = takewhile(lambda s: highlights.leaders_and_gap(s)[0] == leaders, reversed(race))
        if len(leaders) > 1:
            yield self._remark("level", step, dogs=leaders)
        elif len(believed) == 1 and _has_passed(step, leaders[0], believed[0]):
            yield self._remark("overtakes", step, dog=leaders[0], rival=believed[0])
        else:
            step = step if told else race[-1]
            fields = highlights.leaders_and_gap(step)[1]
            yield self._remark("leads", step, dog=leaders[0], fields=fields)

    def _longest_dog(self) -> Iterator[Beat]:
        """Yields the last time before the finale that the longest dog grew, if it got long."""
        grew = [b for b in self._of_kind(*GROWING) if not self.is_in_the_finale(b.step)]
        longest = max(grew, key=lambda beat: beat.effects[0].after.pieces, default=None)
        if longest and longest.effects[0].after.pieces >= highlights.LONG:
            yield longest

    def _moment_for(self, dog: str) -> Iterator[Beat]:
        """Yields the dog's best beat from after the early rolls, unless one is chosen already."""
        own = [beat for beat in self._all if beat.dog == dog and beat.effects]
        opening = min(len(self._rolls) // 3, own[-1].step.roll - 1) if own else 0
        if any(beat.dog == dog and beat.step.roll > opening for beat in self._chosen):
            return

        def rank(beat: Beat) -> tuple[bool, int, int]:
            place = _MOMENTS.index(beat.kind) if beat.kind in _MOMENTS else len(_MOMENTS)
            alike = sum(other.kind == beat.kind for other in self._chosen)
            return self.is_in_the_finale(beat.step), alike, place

        yield from sorted((beat for beat in own if beat.step.roll > opening), key=rank)[:1]

    def _extras(self) -> Iterator[Beat]:
        """Yields optional beats, best first, such as a second visit to a special field."""
        visits = [beat for beat in self._of_kind(*SPECIALS) if beat.facts["times"] > 1]
        yield from sorted(visits, key=lambda beat: -beat.facts["times"])[:1]
        again = defaultdict(list)
        for beat in self._of_kind("rule_again"):
            if any(e.after != e.before or e.kind == "pips_added" for e in beat.effects):
                again[beat.facts["rule"]].append(beat)
        for beats in again.values():
            latest_first = beats[::-1]
            best, *others = sorted(latest_first, key=_furthest_moved, reverse=True)
            yield best
            yield from (beat for beat in others[:1] if _furthest_moved(beat) >= _LONG_WAY)
        early = [beat for beat in self._all if not self.is_in_the_finale(beat.step)]
        runs = [beat for beat in early if beat.kind == "in_a_row"]
        yield from sorted(runs, key=lambda beat: -beat.facts["times"])[:1]
        for kind in ("pushed_back", "shrank"):
            if all(beat.kind != kind for beat in self._chosen):
                yield from [beat for beat in early if beat.kind == kind][:1]


def _last_chances(rolls: Sequence[Step]) -> list[int]:
    """Returns the numbers of the rolls that got a dog home, and of the last few that could have."""
    if not rolls:
        return []
    two_rounds = rolls[-2 * len(rolls[-1].after.dogs) :]
    chances = [step for step in two_rounds if _could_get_home(step)]
    home = [step for step in chances if step.rolled.player in step.after.race.home]
    first = min((step.roll for step in [*home, *chances[-_LAST_CHANCES:]]), default=0)
    return [step.roll for step in chances if step.roll >= first]


def _could_get_home(step: Step) -> bool:
    """Whether the roll got the dog home, or the die's highest face would have."""
    rules, arrival = step.rules, step.arrival
    if step.rolled.landed is not None or arrival.kind == "waited":
        return False
    is_near = play.fields_to_go(rules, arrival.before) <= max(rules.die)
    return is_near or play.is_home(rules, arrival.after)


def _spells_in_the_lead(rolls: Sequence[Step]) -> list[tuple[str, list[Step]]]:
    """Returns each new leader and the rolls after which it led alone.

    A lead counts once it has lasted a round. Within a round it passes to whoever has just rolled.
    """
    spells: list[tuple[str, list[Step]]] = []
    for leaders, steps in groupby(rolls, lambda step: highlights.leaders_and_gap(step)[0]):
        spell = [s for s in steps if len(s.after.racing) > 1 and not s.after.race.home]
        has_lasted = spell and len(spell) >= len(spell[0].after.racing)
        is_new = not spells or leaders != [spells[-1][0]]
        if len(leaders) == 1 and has_lasted and is_new and spell[0].after.dogs[leaders[0]].front:
            spells.append((leaders[0], spell))
    return spells


def _has_passed(step: Step, dog: str, rival: str) -> bool:
    """Whether the dog got ahead of the rival by that roll of its own."""
    is_its_roll = isinstance(step.event, Rolled) and step.event.player == dog
    if not is_its_roll or rival not in step.before.racing:
        return False
    own, rivals = (play.fields_to_go(step.rules, step.before.dogs[c]) for c in (dog, rival))
    return rivals <= own


def _furthest_moved(beat: Beat) -> int:
    return max(abs(effect.after.front - effect.before.front) for effect in beat.effects)
