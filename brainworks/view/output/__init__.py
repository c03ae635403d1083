"""Showing frames in a window, or saving them as a video."""
