"""The rules: movement, weapons, items, damage and spawning."""
