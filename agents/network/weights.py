"""The network's weights as a safetensors file, which holds no code."""

import json
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from brainworks.agents.network import layers
from brainworks.agents.runs import Provenance
from brainworks.core.errors import InputError, check_int
from brainworks.core.io.files import atomic_write, check_format, reading
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.spec import TEAM_V0, SpacesSpec, spaces_of

FORMAT: Final = 1
SUFFIX: Final = ".safetensors"
KEY: Final = "brainworks"  # of the metadata; one key, as several are written in no fixed order
PRETRAINED: Final = Path(__file__).parents[1] / "pretrained"


class Weights(NamedTuple):
    arrays: dict[str, NDArray[np.float32]]
    widths: list[int]
    interface: AgentInterface
    provenance: Provenance


def pretrained_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(PRETRAINED.glob(f"*{SUFFIX}"))}


def write_weights(path: Path, weights: Weights) -> None:
    header = {
        "format": FORMAT,
        "layout": weights.interface.spaces.version,
        "network": layers.VERSION,
        "widths": weights.widths,
        "interface": weights.interface.as_options(),
        **weights.provenance._asdict(),
    }
    with atomic_write(path) as file:
        file.write(safetensors.numpy.save(weights.arrays, {KEY: json.dumps(header)}))


def read_weights(path: Path) -> Weights:
    with reading(path):
        if not path.is_file():
            raise InputError(f"There are no weights at {path}.")
    try:
        with safetensors.safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {}).get(KEY, "null"))
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (OSError, ValueError, TypeError, AttributeError, safetensors.SafetensorError) as error:
        raise InputError(f"Cannot read {path}: {error}") from None
    if not isinstance(header, dict):
        raise InputError(f"{path} was not written by BrainWorks Arena.")
    check_format(path, header.get("format"), FORMAT)
    spaces = spaces_of(path, header.get("layout"))
    if (network := header.get("network")) != layers.VERSION:
        raise InputError(f"{path} is for network {network}, and this is network {layers.VERSION}.")
    try:
        return _checked(arrays, header, spaces)
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged: {error}") from None


def _checked(arrays: dict[str, Any], header: dict[str, Any], spaces: SpacesSpec) -> Weights:
    widths = [check_int("a width", width, 1) for width in header["widths"]]
    shapes: dict[str, tuple[int, ...]] = {}
    for name, (inputs, outputs) in layers.layer_shapes(widths, spaces is TEAM_V0).items():
        shapes |= {f"{name}.weight": (outputs, inputs), f"{name}.bias": (outputs,)}
    if shapes != {name: array.shape for name, array in arrays.items()}:
        raise ValueError("its tensors are not those of the network.")
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise ValueError("it holds NaN or infinity.")
    interface = AgentInterface.parse(header["interface"], spaces)
    if not interface.is_plain_vector or interface.actions != AgentInterface().actions:
        raise ValueError("the network takes the v0 vector observation, and the default actions.")
    singles = {name: array.astype(np.float32) for name, array in arrays.items()}
    return Weights(singles, widths, interface, _provenance(header, interface.ticks_per_step))


def _provenance(header: dict[str, Any], ticks_per_step: int) -> Provenance:
    """A file that does not count ticks is taken to have kept to one pace."""
    steps, taught = check_int("its steps", header["steps"], 0), header["demonstrations"]
    # Without its teacher, the past of the agent that it started from was not known.
    ticks = header.get("ticks", None if taught is None else steps * ticks_per_step)
    return Provenance(
        steps,
        None if ticks is None else check_int("its ticks", ticks, 0),
        None if taught is None else bool(taught),
    )
