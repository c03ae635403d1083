"""Checks that an arena can be played, and that the game holds up in it."""
