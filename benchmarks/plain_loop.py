"""The yardstick for `simulate`: four players and the standard rules, in a plain, tight loop.

It is given the example board as JSON, and prints the wins by seat and the mean number of rolls.
"""

import json
import sys
from random import Random

MAX_PIECES = 7


def play(lanes: list[list[int]], games: int) -> tuple[list[int], int]:
    """A field holds the seat of its paw print's owner, or -1."""
    random = Random(0).random
    line = len(lanes[0])
    padded = [[-1, *lane, *[-1] * 20] for lane in lanes]
    wins, rolls = [0, 0, 0, 0], 0
    for _ in range(games):
        fronts, pieces, seat = [0, 0, 0, 0], [1, 1, 1, 1], 0
        while True:
            rolls += 1
            front = fronts[seat] = fronts[seat] + int(random() * 6) + 1
            if front - pieces[seat] - 1 > line:
                wins[seat] += 1
                break
            owner = padded[seat][front]
            if owner == seat:
                if pieces[seat]:
                    pieces[seat] -= 1
            elif owner >= 0:
                if pieces[owner] < MAX_PIECES:
                    pieces[owner] += 1
                elif fronts[owner]:
                    fronts[owner] -= 1
            seat = (seat + 1) & 3
    return wins, rolls


if __name__ == "__main__":
    games = int(sys.argv[2])
    wins, rolls = play(json.loads(sys.argv[1]), games)
    print(json.dumps({"wins": [count / games for count in wins], "mean_rolls": rolls / games}))
