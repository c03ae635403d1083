"""How a bot gets to where it has chosen to go."""
