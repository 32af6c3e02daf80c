"""One reader for each way that a score sheet can be laid out."""
