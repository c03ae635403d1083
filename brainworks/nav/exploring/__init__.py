"""Finds an arena's spots and links, by playing moves with the real movement code."""
