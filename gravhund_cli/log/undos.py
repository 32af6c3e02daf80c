"""Which of a log's events have been taken back."""

from gravhund_cli.log.events import Voided


class Undos:
    """Keeps track of what has been taken back. It is given the `voided` events of a log, in
    order."""

    def __init__(self) -> None:
        self.voided: set[int] = set()
        """The `seq` of each undo, and of what it took back."""
        self.late: list[Voided] = []
        """Those that took back something other than the latest standing event."""
        self._stack: list[int] = []  # the latest that stands is on top, once the fallen are popped
        self._next = 1

    def add(self, undo: Voided) -> None:
        self._stack += range(self._next, undo.seq)
        self._next = undo.seq + 1
        while self._stack[-1] in self.voided:
            self._stack.pop()
        if undo.target != self._stack[-1]:
            self.late.append(undo)
        self.voided.update((undo.target, undo.seq))
