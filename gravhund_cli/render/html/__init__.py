"""The HTML pages. They hold no rules: they show the steps that the engine made."""
