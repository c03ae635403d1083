"""An agent's own numbers, such as its value estimate, in a CSV file beside a replay."""

import csv
import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.errors import InputError
from brainworks.core.io.files import atomic_write, reading, writing
from brainworks.core.io.spreadsheets import csv_text
from brainworks.view.replay.head import printable

TIME: Final = "time"  # the first column: seconds on the match clock
MAX_CURVES: Final = 8
MAX_BYTES: Final = 2**26
LARGEST: Final = 1e30

Curve = tuple[NDArray[Any], NDArray[Any]]  # times and values


def curves_file(replay: Path) -> Path:
    return replay.with_name(f"{replay.name}.curves.csv")


def checked_numbers(numbers: Mapping[str, Any], earlier: set[str]) -> dict[str, float]:
    """Take anything that holds one number, as an array or a tensor may."""
    if TIME in map(str.lower, numbers) or len(earlier | numbers.keys()) > MAX_CURVES:
        raise InputError(f"A replay has up to {MAX_CURVES} curves, and none is named {TIME}.")
    checked = {}
    for name, number in numbers.items():
        try:
            checked[name] = float(number.item() if hasattr(number, "item") else number)
        except (TypeError, ValueError, RuntimeError):
            raise InputError(f"{name} must be one number, not {number!r:.60}.") from None
    return checked


def write_curves(replay: Path, rows: Sequence[Mapping[str, float]]) -> None:
    names, path = list(dict.fromkeys(name for row in rows for name in row)), curves_file(replay)
    with writing(path), atomic_write(path) as file:
        file.write(csv_text([names, *([row.get(n, "") for n in names] for row in rows)]).encode())


def read_curves(replay: Path) -> dict[str, Curve]:
    """An empty cell, or one that is not finite, is left out of its curve."""
    path = curves_file(replay)
    if not os.path.lexists(path):
        return {}
    with reading(path), path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MiB.")
        reader = csv.reader(file)
        try:
            first, *names = (printable(name.strip()) for name in next(reader, None) or [""])
            _check_heading(first, names)
            rows = [_numbers(row, 1 + len(names)) for row in reader if "".join(row).strip()]
        except (ValueError, csv.Error) as error:
            raise InputError(f"{path}:{max(reader.line_num, 1)}: {error}") from None
    times, *columns = np.array(sorted(rows)).reshape(-1, 1 + len(names)).T
    known = [np.abs(column) <= LARGEST for column in columns]
    curves = zip(names, columns, known, strict=True)
    return {name: (times[kept], own[kept]) for name, own, kept in curves if name or kept.any()}


def _check_heading(first: str, names: list[str]) -> None:
    if first.lower() != TIME:
        raise ValueError(f"the first column must be named {TIME}, and commas must part the columns")
    if len(names) > MAX_CURVES or len(set(names)) < len(names):
        raise ValueError(f"up to {MAX_CURVES} columns may follow {TIME}, each with its own name")


def _numbers(row: list[str], columns: int) -> list[float]:
    if len(row) > columns:
        raise ValueError(f"it has {len(row)} cells, and there are {columns} columns")
    numbers = [float(cell.strip() or "nan") for cell in row]
    if not abs(numbers[0]) <= LARGEST:
        raise ValueError(f"it has no {TIME}")
    return numbers + [math.nan] * (columns - len(row))
