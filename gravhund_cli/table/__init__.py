"""Table mode with no input or output: what to ask, what to write and what to show next."""
