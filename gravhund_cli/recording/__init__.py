"""Everything that writes a log. Actions plan events, and `writing` alone puts them on disk."""
