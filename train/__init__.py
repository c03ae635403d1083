"""Recipes that make agents."""
