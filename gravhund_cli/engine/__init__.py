"""The rules of the game, once. No input or output, no clock, no randomness and no prose."""
