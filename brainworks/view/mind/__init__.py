"""The mind view: a map of the truth, beside what one player knows of it."""
