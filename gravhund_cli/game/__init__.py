"""Turns a log into a game: applies its undos and corrections, then replays the events."""
