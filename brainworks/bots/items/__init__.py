"""How a bot chooses which items to fetch."""
