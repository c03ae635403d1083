"""Listing arenas, and checking that bots can play in them, for `brainworks arenas`."""
