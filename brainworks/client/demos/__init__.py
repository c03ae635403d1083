"""Demos as replays and as datasets."""
