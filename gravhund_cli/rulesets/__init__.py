"""Ruleset files: from YAML as people type it, through `extends`, to the engine's `Rules`."""
