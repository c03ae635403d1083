"""What a player in a team knows of its teammates and the flags, and what it tells them."""
