"""The spaces of the team modes: those of v0, with the team in view and messages to send."""
