"""The result for people: as tables of text, and as a web page."""
