"""A World that is filled from a server's snapshots, for the usual senses to perceive."""
