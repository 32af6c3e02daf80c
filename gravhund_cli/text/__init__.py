"""Puts everything into words. The sentences are in `catalogues/`, a folder for each language."""
