"""Reading and writing files, and the disk cache."""
