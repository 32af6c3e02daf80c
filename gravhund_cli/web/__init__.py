"""The table in a browser: a second front end on `table/`, with no rules of its own."""
