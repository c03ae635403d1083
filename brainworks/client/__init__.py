"""The real game's network protocol and demos."""
