"""A benchmark's folder: finished shards, so that it can resume, and the files of its result."""

import json
import os
import zlib
from pathlib import Path
from typing import Final

import numpy as np

from brainworks.agents.benchmark.protocol import FORMAT, Data, Played
from brainworks.agents.benchmark.tracks import is_same_agent, is_successor
from brainworks.core.errors import InputError
from brainworks.core.io.files import atomic_write, check_format, is_empty, reading, writing
from brainworks.core.io.spreadsheets import csv_text

SETTINGS, RESULT, MATCHES, REPORT = "settings.json", "result.json", "matches.csv", "report.html"
SHARDS: Final = "shards"
DAMAGE: Final = (OSError, ValueError, TypeError, LookupError, RecursionError)  # of reading JSON
MAX_RESULT_BYTES: Final = 64 * 2**20


class Folder:
    """It must be new, empty, or from the very same benchmark, which another release may have begun.

    Attributes:
        began_with: That release's versions, if its bots were others than today's.
    """

    def __init__(self, path: Path, settings: Data) -> None:
        self.path = path
        self.began_with: Data | None = None
        with writing(path):
            path.mkdir(parents=True, exist_ok=True)
            stored = settings if is_empty(path) else self._check_same(settings)
            if stored["versions"]["bots"] != settings["versions"]["bots"]:
                self.began_with = stored["versions"]
            self.write(SETTINGS, json.dumps(stored, indent=2))  # or fail before any play
            (path / SHARDS).mkdir(exist_ok=True)

    @property
    def has_other_bots(self) -> bool:
        return self.began_with is not None

    def _check_same(self, settings: Data) -> Data:
        refusal = f"{self.path} holds something else, and is never overwritten."
        if (stored := stored_settings(self.path)) is None:
            raise InputError(refusal)
        check_format(self.path / SETTINGS, stored.get("format"), settings["format"])
        theirs, ours = (
            own | {"versions": None, "protocol": own["versions"]["protocol"]}
            for own in (stored, settings)
        )
        has_other_bots = stored["versions"]["bots"] != settings["versions"]["bots"]
        if has_other_bots and self._has_agents(stored, settings):
            theirs["agents"] = ours["agents"]
        for key in ("protocol", *settings):
            if theirs.get(key) != ours[key]:
                raise InputError(f"{refusal} It began with {key} = {json.dumps(theirs.get(key))}.")
        return stored

    def _has_agents(self, earlier: Data, settings: Data) -> bool:
        """Some names have come to stand for other agents since an earlier release."""
        try:
            pairs = list(zip(earlier["agents"], settings["agents"], strict=True))
            finished = self.stored_result() is not None
            return all(is_same_agent(*pair) or (finished and is_successor(*pair)) for pair in pairs)
        except DAMAGE:
            return False

    def stored_result(self) -> Data | None:
        try:
            return read_result(self.path)
        except InputError:
            return None

    def write(self, name: str, text: str) -> None:
        with writing(self.path / name), atomic_write(self.path / name) as file:
            file.write(text.encode(errors="replace"))  # a file's name may not be Unicode

    def finished(self, key: str) -> list[Data] | None:
        """A job with a forfeit is played again, and so is one whose figures have been changed."""
        try:
            data: Data = dict(json.loads((self.path / SHARDS / f"{key}.json").read_bytes()))
            # The first release wrote no checksums.
            sealed = data.pop("checksum", _checksum(data) if self.has_other_bots else None)
            parts: list[Data] = data.get("parts", [data])
            return parts if sealed == _checksum(data) and not parts[0]["errors"] else None
        except DAMAGE:
            return None

    def keep(self, key: str, parts: list[Data]) -> None:
        data = parts[0] if len(parts) == 1 else {"parts": parts}
        sealed = data | {"checksum": _checksum(data)}
        self.write(f"{SHARDS}/{key}.json", json.dumps(sealed, separators=(",", ":")))


def stored_settings(folder: Path) -> Data | None:
    """Return what a benchmark began with, if the folder is one's."""
    try:
        stored = dict(json.loads((folder / SETTINGS).read_bytes()))
        return stored if {"protocol", "bots"} <= set(dict(stored["versions"])) else None
    except DAMAGE:
        return None


def read_result(path: Path) -> Data:
    """Open a result's file, or that in a benchmark's folder."""
    path = path / RESULT if os.path.isdir(path) else path  # noqa: PTH112 (a name may be too long)
    with reading(path):
        if path.stat().st_size > MAX_RESULT_BYTES:
            raise InputError(f"{path} is over the limit of {MAX_RESULT_BYTES // 2**20} MiB.")
        contents = path.read_bytes()
    try:
        result = json.loads(contents)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None
    if not isinstance(result, dict) or not all(map(result.get, ("versions", "agents"))):
        raise InputError(f"{path} is not a result of the benchmark.")
    check_format(path, result.get("format"), FORMAT)
    return result


def _checksum(data: Data) -> int:
    return zlib.crc32(json.dumps(data, sort_keys=True).encode())


def matches_csv(played: Played) -> str:
    """In a free-for-all, the opponent's figures are the mean of the others'."""
    sides = "score", "opponent_score", "frags", "opponent_frags", "forfeit", "opponent_forfeit"
    rows: list[list[object]] = [["group", "agent", "opponent", "seat", "seed", "arena", *sides]]
    for shard, data in played:
        pair = shard.group, shard.agent, shard.opponent, shard.seat
        matches = zip(data["arenas"], data["scores"], data["frags"], data["forfeited"], strict=True)
        for seed, (arena, *figures) in enumerate(matches, shard.seed):
            cells = [
                round(float(np.mean(side)), 3) for own in figures for side in (own[:1], own[1:])
            ]
            rows.append([*pair, seed, arena, *(int(x) if x.is_integer() else x for x in cells)])
    return csv_text(rows)
