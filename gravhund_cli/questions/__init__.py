"""Questions in plain words: what they are about, and their answers from a game."""
