"""What a bot believes of each enemy: where it may be, and what it carries."""
