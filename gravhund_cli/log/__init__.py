"""The event log: its events, formats and seal, and how it is read and appended to."""
