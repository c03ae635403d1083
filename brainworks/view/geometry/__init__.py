"""Building the meshes of arenas and models."""
