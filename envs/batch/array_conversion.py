"""Lets Gymnasium's array conversions, such as `NumpyToTorch`, carry the names in our `info`.

They turn a string into the text of a generator, and refuse an array of objects. Nothing that they
convert rightly is changed.
"""

from typing import Any

import numpy as np
from gymnasium.error import DependencyNotInstalled
from numpy.typing import NDArray


def register_conversions() -> None:
    try:
        from gymnasium.wrappers.array_conversion import array_conversion
    except (ImportError, DependencyNotInstalled):  # then those wrappers cannot be used at all
        return
    usual = array_conversion.dispatch(np.ndarray)

    def keep(text: str, xp: Any, device: Any = None) -> str:
        return text

    def convert(array: NDArray[Any], xp: Any, device: Any = None) -> Any:
        if array.dtype != object:
            return usual(array, xp, device)
        converted = np.empty(array.shape, object)
        for index, entry in np.ndenumerate(array):
            converted[index] = array_conversion(entry, xp, device)
        return converted

    array_conversion.register(str, keep)
    array_conversion.register(np.ndarray, convert)
