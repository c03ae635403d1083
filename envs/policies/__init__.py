"""Running a policy in a player's seat: callables, scripts and the bots' expert advice."""
