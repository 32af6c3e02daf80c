"""Everything that writes a log. `plan` turns an intent into events, and `write` alone puts them on
disk."""
