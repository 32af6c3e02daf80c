"""Many logs at once: finding them, spreading the work, and summing up."""
