"""Things that play, and matches between them."""
