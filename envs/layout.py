"""The layout of the v0 observation. `docs/environments.md` gives each value's meaning and scale.

Attributes:
    SIZE: The number of values.
    FIELDS: The index of each value, by name.
    ITEM_SLOTS: The sort of item that each of the `items` slots shows.

Example:
    >>> SIZE, FIELDS["me.health"], ITEM_SLOTS[0]
    (334, 1, 'shotgun')
"""

from brainworks.envs.spaces.v0.layout import FIELDS, ITEM_SLOTS, SIZE, decode

__all__ = ["FIELDS", "ITEM_SLOTS", "SIZE", "decode"]
