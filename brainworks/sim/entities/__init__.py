"""A map's working parts: doors, lifts, buttons, hazards, and what triggers what."""
