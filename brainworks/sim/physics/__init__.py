"""A player's movement: running, jumping, swimming, pads and teleporters."""
