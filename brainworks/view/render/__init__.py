"""The software renderer, from meshes to pixels."""
