"""The layout of the v0 observation: `FIELDS` gives each value's index, and `decode` names them."""

from brainworks.envs.spaces.v0.layout import FIELDS, ITEM_SLOTS, SIZE, decode

__all__ = ["FIELDS", "ITEM_SLOTS", "SIZE", "decode"]
