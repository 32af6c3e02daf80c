"""A game as the beats of a tale: what happened, and how much each thing matters."""
