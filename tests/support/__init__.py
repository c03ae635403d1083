"""Scenes, reference answers and other helpers that several tests share."""
