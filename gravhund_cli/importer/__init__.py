"""Turns score sheets, as people keep them, into logs.

Each layout is tried on a sheet. It is imported only if they find exactly one way to read it.
"""
