"""Bytes to messages and back. It knows nothing of sockets, or of our own game."""
