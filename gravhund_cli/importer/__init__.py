"""Score sheets as people keep them.

Every layout tries to account for every row. One reading that holds is imported, and with none or
several, nothing is.
"""
