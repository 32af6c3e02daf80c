"""Rules and positions as messages, for any floor to put in a sentence."""
