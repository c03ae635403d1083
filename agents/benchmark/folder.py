"""A benchmark's folder: finished shards, so that it can resume, and the files of its result."""

import json
import zlib
from pathlib import Path
from typing import Final

from brainworks.agents.benchmark.shards import Data
from brainworks.agents.benchmark.summary import Played
from brainworks.core.errors import InputError
from brainworks.core.io.files import atomic_write, check_format, is_empty, writing
from brainworks.core.io.spreadsheets import csv_text

SETTINGS, RESULT, MATCHES, REPORT = "settings.json", "result.json", "matches.csv", "report.html"
SHARDS: Final = "shards"


class Folder:
    def __init__(self, path: Path, settings: Data) -> None:
        """A folder must be new, empty, or from the very same benchmark."""
        self.path = path
        with writing(path):
            path.mkdir(parents=True, exist_ok=True)
            if not is_empty(path):
                self._check_same(settings)
            self.write(SETTINGS, json.dumps(settings, indent=2))  # or fail before any play
            (path / SHARDS).mkdir(exist_ok=True)

    def _check_same(self, settings: Data) -> None:
        refusal = f"{self.path} holds something else, and is never overwritten."
        try:
            stored = dict(json.loads((self.path / SETTINGS).read_bytes()))
        except (OSError, ValueError, TypeError, RecursionError):
            raise InputError(refusal) from None
        check_format(self.path / SETTINGS, stored.get("format"), settings["format"])
        for key, own in settings.items():
            if stored.get(key) != own:
                raise InputError(f"{refusal} It began with {key} = {json.dumps(stored.get(key))}.")

    def write(self, name: str, text: str) -> None:
        with writing(self.path / name), atomic_write(self.path / name) as file:
            file.write(text.encode(errors="replace"))  # a file's name may not be Unicode

    def finished(self, number: int) -> Data | None:
        """A shard with a forfeit is played again, and so is one whose figures have been changed."""
        try:
            data: Data = dict(json.loads((self.path / SHARDS / f"{number}.json").read_bytes()))
            return data if data.pop("checksum") == _checksum(data) and not data["errors"] else None
        except (OSError, ValueError, TypeError, KeyError, RecursionError):
            return None

    def keep(self, number: int, data: Data) -> None:
        sealed = data | {"checksum": _checksum(data)}
        self.write(f"{SHARDS}/{number}.json", json.dumps(sealed, separators=(",", ":")))


def _checksum(data: Data) -> int:
    return zlib.crc32(json.dumps(data, sort_keys=True).encode())


def matches_csv(played: Played) -> str:
    sides = "score", "opponent_score", "frags", "opponent_frags", "forfeit", "opponent_forfeit"
    rows: list[list[object]] = [["group", "agent", "opponent", "seat", "seed", "arena", *sides]]
    for shard, data in played:
        pair = shard.group, shard.agent, shard.opponent, shard.seat
        matches = zip(data["arenas"], data["scores"], data["frags"], data["forfeited"], strict=True)
        for seed, (arena, scores, frags, forfeited) in enumerate(matches, shard.seed):
            rows.append([*pair, seed, arena, *scores, *frags, *map(int, forfeited)])
    return csv_text(rows)
