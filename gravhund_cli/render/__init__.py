"""Values in, strings out: the terminal board, JSON, Markdown, CSV and the HTML page."""
