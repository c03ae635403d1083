"""The commands that play on the real game's server."""
