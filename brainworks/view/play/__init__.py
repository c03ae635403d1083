"""A person at the keyboard, as one of the players."""
