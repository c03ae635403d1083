"""The commands that rate agents."""
