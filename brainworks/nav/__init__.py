"""Routes, travel times and regions, derived from an arena by running its movement code."""
