"""Collision detection: convex brushes, their hierarchies, and traces through them."""
