"""The yardstick for `verify`: python-chess reads a PGN file, and checks that each move is legal."""

import sys

import chess.pgn

if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as games:
        while game := chess.pgn.read_game(games):
            if game.errors:
                sys.exit(1)
