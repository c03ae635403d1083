"""A match as one HTML file. The source of `viewer.js` is in the repository's `viewer/`."""
