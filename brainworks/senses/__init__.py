"""World to Percept: scanning, hearing and awareness, the same for bots and agents."""
