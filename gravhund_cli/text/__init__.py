"""The only place with sentences. They stand in `catalogues/`, a folder for each language."""
