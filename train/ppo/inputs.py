"""Choosing and scaling the observation's fields. Fewer, stronger inputs learn much sooner."""

import re
from collections.abc import Mapping

from brainworks.core.errors import InputError, suggestion
from brainworks.envs.spaces.v0.layout import FIELDS


def input_gains(patterns: Mapping[str, float]) -> dict[int, float]:
    """Return each chosen field's gain, by its index. `*` is any text, and a later pattern wins."""
    gains: dict[int, float] = {}
    for pattern, gain in patterns.items():
        rule = re.compile(".*".join(map(re.escape, re.split(r"\*+", pattern))))
        matched = [index for name, index in FIELDS.items() if rule.fullmatch(name)]
        if not matched:
            hint = suggestion(pattern, FIELDS)
            raise InputError(f"no field of the observation matches {pattern!r}.{hint}")
        gains |= dict.fromkeys(matched, gain)
    chosen = {index: gain for index, gain in sorted(gains.items()) if gain}
    if not chosen:
        raise InputError("every input has a gain of 0")
    return chosen
