"""How a bot chooses where to be, and where to look."""
