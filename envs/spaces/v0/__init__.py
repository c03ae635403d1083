"""Percept to observation. Like a bot, this code is never given the World."""
