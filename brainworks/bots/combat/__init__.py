"""How a bot picks enemies and weapons, aims, shoots and dodges."""
