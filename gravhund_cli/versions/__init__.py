"""Other versions of a game: whether two logs hold the same one, and rewriting one."""
