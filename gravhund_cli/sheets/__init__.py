"""Score sheets as people keep them. Nothing is guessed at, and no row is dropped."""
