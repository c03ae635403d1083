"""Routes, travel times and regions, derived from an arena by running its movement code.

Play needs only `build` (get an arena's routes), `graph` (look them up) and `steering` (follow
them). `derive` makes them, by way of all the other modules.
"""
