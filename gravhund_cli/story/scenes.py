"""Joins a plot's beats so that they add up: whatever is skipped and needed is said."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gravhund_cli.engine import play
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Adjusted, Decided, Joined, Rolled
from gravhund_cli.story import highlights
from gravhund_cli.story.beats import GROWING, SPECIALS, Beat
from gravhund_cli.story.plot import Plot

_GOOD = ("dash", "shrank", "hopped", "carried", "bonus", "out", "leads", "overtakes", "chance")
_BAD = (*GROWING, "pushed_back", "carried_back", "delayed", "far_behind", "so_near", "not_enough")
"""The kinds of beat that are good, and bad, for their dog."""
_A_LOT = 3
"""The fewest body pieces that a dog has gained if it has grown and grown."""


class Scenes:
    """A game's scenes, and what a listener knows after them.

    Each beat gets a `when`, which says whether anything was skipped before it, and the first of a
    scene `is_a_turn` if it goes against the last. A dog's length is given only when the listener's
    count of it is right, or has been put right.
    """

    def __init__(self, game: Game) -> None:
        self._plot = Plot(game)
        self.pieces = {colour: dog.pieces for colour, dog in game.start.dogs.items()}
        """The body pieces that the listener has counted for each dog."""
        self.near_the_line: set[str] = set()
        """The dogs whose every step the listener follows."""
        self._hits: list[tuple[str, str]] = []
        self._has_grown = False
        self._fortune: Beat | None = None
        """The beat that the last scene ended on."""
        self._last: Step | None = None
        """The latest roll that has been told."""
        self.told = [list(self._scene(beats)) for beats in self._plot.scenes]

    def _scene(self, beats: Sequence[Beat]) -> Iterator[Beat]:
        """Yields one step's beats, after any change in length that the listener has missed."""
        step = beats[0].step
        if self._is_one_of_many_gains(beats):
            yield self._catch_up(step, beats[0].dog, beats[0].effects[0].after.pieces)
            self._fortune = None
            return
        before = step.before.dogs
        catching_up = [self._catch_up(step, c, before[c].pieces) for c in self._to_catch_up(beats)]
        yield from catching_up
        when = self._when(step)
        is_a_turn = has_turned = not catching_up and self._is_a_turn(beats[0])
        for beat in beats:
            told = self._as_heard(beat)
            yield replace(told, facts=told.facts | {"when": when, "is_a_turn": is_a_turn})
            yield from self._count(beat)
            when, is_a_turn = "same", False
        self._fortune = None if has_turned else beats[-1]  # two turns in a row are none
        if isinstance(step.event, Rolled):  # an aside does not say how much time has passed
            self._last = step

    def _is_one_of_many_gains(self, beats: Sequence[Beat]) -> bool:
        """Whether the scene is just a dog's growing, after other growing that was not told."""
        beat = beats[0]
        if len(beats) > 1 or beat.kind not in GROWING or self._plot.is_in_the_finale(beat.step):
            return False
        return self._has_grown and beat.effects[0].before.pieces > self.pieces[beat.dog]

    def _is_a_turn(self, beat: Beat) -> bool:
        """Whether a dog's luck turns in the beat, or another answers the luck of the last."""
        last = self._fortune
        if last is None or not beat.effects:
            return False
        if last.kind in _GOOD:
            return beat.kind in (_BAD if beat.dog == last.dog else _GOOD)
        return last.kind in _BAD and beat.kind in _GOOD and beat.dog == last.dog

    def _when(self, step: Step) -> str:
        """Returns how soon the step follows the last one told, such as `next` or `later`."""
        last, a_round = self._last, len(step.after.racing)
        if last is None:
            return "early" if step.roll <= 2 * a_round else "later"
        skipped = step.roll - last.roll - isinstance(step.event, Rolled)
        if skipped == 0 and self._plot.tells_all_of(last) and self._plot.tells_all_of(step):
            return "next"
        return "soon" if skipped <= max(a_round, 2) else "later"

    def _to_catch_up(self, beats: Sequence[Beat]) -> list[str]:
        """Returns the dogs whose true length must be told before these beats can be followed."""
        step = beats[0].step
        dogs = []
        for beat in beats:
            if not self._can_be_followed(beat):
                dogs += [e.dog for e in beat.effects if e.paw or e.kind == "resized"]
        return [c for c in dict.fromkeys(dogs) if self.pieces[c] != step.before.dogs[c].pieces]

    def _can_be_followed(self, beat: Beat) -> bool:
        """Whether the beat makes sense with the dog's length as the tale last gave it."""
        if beat.kind in GROWING:
            return play.can_be_built(beat.step.rules, self.pieces[beat.dog] + 1)
        if beat.kind == "shrank":
            return self.pieces[beat.dog] > 1  # or it would seem to lose its last piece
        return beat.kind == "chain"

    def _catch_up(self, step: Step, dog: str, pieces: int) -> Beat:
        """Returns a beat on the pieces that a dog gained or lost untold, and notes its length."""
        change, self.pieces[dog] = pieces - self.pieces[dog], pieces
        if change < 0:
            kind = "has_shrunk" if pieces else "has_shrunk_to_none"
        else:
            kind = "has_grown_a_lot" if change >= _A_LOT else "has_grown"
        return Beat(kind, step, {"dog": dog, "change": abs(change), "pieces": pieces})

    def _as_heard(self, beat: Beat) -> Beat:
        """Returns the beat, as `hit_back` or `chance_again` if it follows up one already told."""
        if beat.kind == "chance" and self._plot.is_in_the_finale(beat.step):
            if beat.dog in self.near_the_line:
                return replace(beat, kind="chance_again")
            self.near_the_line.add(beat.dog)
        if beat.kind == "hit":
            is_back = self._hits[-1:] == [(beat.dog, beat.facts["lander"])]
            self._hits.append((beat.facts["lander"], beat.dog))
            if is_back:
                return replace(beat, kind="hit_back")
        return beat

    def _count(self, beat: Beat) -> Iterator[Beat]:
        """Updates the lengths that the listener knows, and yields any remarks on the beat."""
        step = beat.step
        if isinstance(step.event, Adjusted | Joined) and beat.kind == "aside":
            if isinstance(step.event, Adjusted) or beat.dog not in self.pieces:
                self.pieces[beat.dog] = step.after.dogs[beat.dog].pieces
        elif isinstance(step.event, Decided):
            was, now = step.before.dogs, step.after.dogs
            self.pieces |= {c: dog.pieces for c, dog in now.items() if dog.pieces != was[c].pieces}
            self.near_the_line -= {colour for colour in now if now[colour] != was[colour]}
        elif beat.kind in SPECIALS and beat.facts["times"] > 1:
            yield Beat("not_again", step, beat.facts)
        elif beat.kind in (*GROWING, "shrank"):
            self.pieces[beat.dog] += -1 if beat.kind == "shrank" else 1
            yield from self._on_the_length(beat)
        elif beat.kind == "chain":
            for dog, pieces in {e.dog: e.after.pieces for e in beat.effects}.items():
                if pieces != self.pieces[dog]:
                    yield self._catch_up(step, dog, pieces)
        for effect in beat.effects:
            if effect.kind == "resized":
                self.pieces[effect.dog] = effect.after.pieces

    def _on_the_length(self, beat: Beat) -> Iterator[Beat]:
        """Yields remarks on how long a dog is after a paw print made it grow or shrink."""
        step, dog = beat.step, beat.effects[0].after
        is_the_first = beat.kind in GROWING and not self._has_grown
        self._has_grown |= is_the_first
        if self.pieces[beat.dog] != dog.pieces or beat.dog in self.near_the_line:
            return
        if beat.kind == "shrank":
            kind = "shorter" if dog.pieces else "bare"
        elif is_the_first:
            kind = "lesson"
        elif not play.can_be_built(step.rules, dog.pieces + 1):
            kind = "full"
        elif dog.pieces < highlights.LONG:
            kind = "longer"
        else:
            kind = "tail_at_home" if play.hind(step.rules, dog) <= 0 < dog.front else "long"
        yield Beat(kind, step, {"dog": beat.dog, "pieces": dog.pieces})
