"""Table mode: set-up by questions, then one short answer a turn."""
