"""Finds the facts of a message, whatever the words between them."""

import re


def has_line(text, *facts):
    """Whether one line holds all these facts in this order, each as whole words."""
    pattern = ".*".join(rf"(?<!\w){re.escape(fact)}(?!\w)" for fact in facts)
    return re.search(pattern, text) is not None
