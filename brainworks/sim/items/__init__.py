"""Items: their pickups, respawns, effects and drops."""
