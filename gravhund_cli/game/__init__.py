"""From a log to the game that it records: resolve its history, then play what stands."""
