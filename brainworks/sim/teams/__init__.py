"""The rules of the team modes: flags, and what players and teams score."""
