"""A game as one HTML page. It holds no rules: it shows the steps that the engine made."""
