"""The static map: brushes, traces and arena files."""
