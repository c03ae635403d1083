"""The layout of the observations. `docs/observations.md` gives each value's meaning and scale.

Attributes:
    SIZE: The number of values in the vector.
    FIELDS: The index of each of them, by name.
    SLICES: The slice of each, and of each group, such as "me" or "enemies[0].offset".
    ITEM_SLOTS: The sort of item that each of the `items` slots shows.
    COMPACT_FIELDS: The index of each value of the compact observation.
    ENTITY_FIELDS: For each array of the entities observation, the index of each value.
    ITEM_KINDS: What each value of `items_kind` and `missiles_kind` stands for.
    SOUND_KINDS: Likewise for `sounds_kind`.
    TEAM_FIELDS: The index of each value of the team's part. In the vector of the team modes, that
        part follows the SIZE values above.

Example:
    >>> SIZE, FIELDS["me.health"], SLICES["me.velocity"], ITEM_SLOTS[0]
    (334, 1, slice(3, 6, None), 'shotgun')
    >>> ENTITY_FIELDS["items"]["wait"], ITEM_KINDS[6], SOUND_KINDS[3]
    (7, 'railgun', 'jump')
"""

from brainworks.arena.kinds import KIND_NAMES as ITEM_KINDS
from brainworks.envs.spaces.compact import COMPACT_FIELDS
from brainworks.envs.spaces.entities.layout import ENTITY_FIELDS, SOUND_KINDS
from brainworks.envs.spaces.team.layout import TEAM_FIELDS
from brainworks.envs.spaces.v0.layout import FIELDS, ITEM_SLOTS, SIZE, SLICES, decode, split

__all__ = [
    "COMPACT_FIELDS",
    "ENTITY_FIELDS",
    "FIELDS",
    "ITEM_KINDS",
    "ITEM_SLOTS",
    "SIZE",
    "SLICES",
    "SOUND_KINDS",
    "TEAM_FIELDS",
    "decode",
    "split",
]
