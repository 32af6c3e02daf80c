"""The event log, format 1: its events, its seal, and how it is read and appended to."""
