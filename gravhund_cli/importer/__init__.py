"""Turns score sheets, as people keep them, into logs.

Every layout tries to account for every row. One reading that holds is imported, and with none or
several, nothing is.
"""
