"""Measurements of the bots and the tasks, for `brainworks study`."""
