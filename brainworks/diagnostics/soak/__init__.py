"""The soak: long, rough play over many arenas, with every tick checked."""
