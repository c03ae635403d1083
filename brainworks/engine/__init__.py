"""A batch of worlds, stepped together. Start with `engine.py`."""
