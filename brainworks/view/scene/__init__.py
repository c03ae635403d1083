"""What is to be drawn at one tick."""
