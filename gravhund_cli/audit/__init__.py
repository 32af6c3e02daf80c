"""Questions put to a replayed game: is it right, what changed, what if, and who has a point."""
