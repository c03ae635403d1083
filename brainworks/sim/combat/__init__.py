"""Weapons, their shots and missiles, and the damage that these do."""
