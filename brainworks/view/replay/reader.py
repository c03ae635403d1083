"""Opens a replay. All of it is checked here, since kernels will draw it."""

import functools
import os
import warnings
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import KIND_NAMES
from brainworks.core.clock import TICK_MS, TICKS_PER_SECOND
from brainworks.core.errors import InputError, check_choice, check_float, check_int
from brainworks.core.io.files import check_format, check_new, check_path, reading
from brainworks.core.jit.records import Records
from brainworks.core.system.progress import PATIENCE, progress_bar
from brainworks.core.vec import xyz
from brainworks.sim.events import describe_event
from brainworks.view.mind.knowledge import MatchFrame, MatchInfo
from brainworks.view.replay import blocks
from brainworks.view.replay.blocks import DamageError, require, unpack
from brainworks.view.replay.curves import Curve, read_curves
from brainworks.view.replay.head import MAX_HEAD_BYTES, Head, decode_head
from brainworks.view.replay.layout import EVENTS, FORMAT, MAX_SECONDS, TICKS_PER_BLOCK
from brainworks.view.replay.scenery import decode_scenery
from brainworks.view.replay.tables import TABLES, ReplayRows, Table
from brainworks.view.replay.ticks import Block, decode_ticks
from brainworks.view.web import page

MAX_BLOCKS: Final = MAX_SECONDS * TICKS_PER_SECOND // TICKS_PER_BLOCK + 1
KEPT_BLOCKS: Final = 4  # unpacked
PLAYER_FIELDS: Final = ("origin", "velocity", "pitch", "yaw", "health", "armor", "weapon", "ammo")
EVENT_NAMES: Final = tuple(EVENTS)
DEMO_SUFFIXES: Final = (".dm_68", ".dm_71")


class ReplayWarning(UserWarning):
    """A replay's file was cut off. It plays up to the cut, and its `complete` is false.

    It also says that a part of a demo was left out.

    Example:
        >>> import warnings
        >>> with warnings.catch_warnings(action="error", category=ReplayWarning):
        ...     pass  # a load_replay here would refuse a file that is cut off
    """


class Replay:
    """A recorded match. Get one from `load_replay`. Tick 0 is the state before any play.

    Attributes:
        names: The players, by seat.
        arena: The arena's name.
        seed: The match's.
        rules: How they differed from the standard ones, as the `rules` option takes them.
        mode: "ffa", or "tdm" or "ctf", in which the first half of the seats are red.
        complete: False if the file was cut off.

    A notebook shows a replay in the 3D viewer.

    Example:
        >>> import gymnasium as gym
        >>> from brainworks.envs.recording import RecordReplay
        >>> env = RecordReplay(gym.make("BrainWorks/Duel-v0"), "replays")
        >>> observation, info = env.reset(seed=0)
        >>> result = env.step(env.action_space.sample())
        >>> env.close()
        >>> replay = load_replay(env.paths[0])
        >>> replay.players["origin"].shape  # ticks, seats, xyz
        (3, 2, 3)
        >>> [event["kind"] for event in replay.events("spawn")]
        ['spawn', 'spawn']
    """

    def __init__(
        self,
        head: Head,
        match_info: MatchInfo,
        packed: list[bytes],
        complete: bool,
        version: int = 1,
        path: Path | None = None,
    ) -> None:
        self._path = path
        self.match_info, self.complete = match_info, complete
        self.arena, self.names, self.seed = head.arena, head.names, head.seed
        self.mode: str = head.mode
        self.rules: dict[str, Any] = head.rules
        self._head, self._packed, self._version = head, packed, version
        self._block = functools.lru_cache(KEPT_BLOCKS)(self._unpack)
        self._ticks = (len(packed) - 1) * TICKS_PER_BLOCK + self._block(len(packed) - 1).ticks

    def __reduce__(self) -> tuple[object, ...]:
        parts = self._head, self.match_info, self._packed, self.complete
        return Replay, (*parts, self._version, self._path)

    def __len__(self) -> int:
        return self._ticks

    def __repr__(self) -> str:
        return f"<Replay of {', '.join(self.names)} on {self.arena}: {len(self)} ticks>"

    def _repr_html_(self) -> str:
        """Of a match that is too long for a page, show the start."""
        return page.framed(self._page(0.0, page.most_seconds(len(self.names)), 1))

    def save_html(
        self,
        path: str | os.PathLike[str],
        start: float = 0.0,
        seconds: float | None = None,
        player: int = 1,
    ) -> None:
        """Write a new file that shows the match in a browser, and needs nothing else.

        Args:
            path: The file.
            start: Seconds to skip.
            seconds: How much to show. By default all the rest.
            player: Who is followed at first, counting from 1.
        """
        file = check_path("path", path)
        check_new(file)
        page.write_page(
            file, self._page(start, MAX_SECONDS if seconds is None else seconds, player)
        )

    def _page(self, start: float, seconds: float, player: int) -> str:
        begin = check_float("start", start, 0, (len(self) - 1) / TICKS_PER_SECOND)
        ticks = page.ticks_of(self, begin, begin + check_float("seconds", seconds, 0, MAX_SECONDS))
        seat = check_int("player", player, 1, len(self.names)) - 1
        return page.page_of(self, ticks, seat, self.curves, not self.complete)

    @functools.cached_property
    def curves(self) -> dict[str, Curve]:
        """The times and values of each column of `FILE.curves.csv`, if that lies beside it."""
        return read_curves(self._path) if self._path else {}

    @property
    def times(self) -> NDArray[np.float64]:
        """[ticks]: seconds on the match clock."""
        return (self._head.start + TICK_MS * np.arange(len(self))) / 1000

    @property
    def scores(self) -> tuple[int, ...]:
        """At the last tick."""
        return tuple(self.frame_at(len(self) - 1).scene.players["score"].tolist())

    @property
    def team_scores(self) -> tuple[int, ...]:
        """Red's and blue's at the last tick, or none without teams."""
        return tuple(self.frame_at(len(self) - 1).scene.teams["score"].tolist())

    @functools.cached_property
    def players(self) -> dict[str, NDArray[Any]]:
        """Arrays of (ticks, seats), by name.

        They are `pitch`, `yaw`, `health`, `armor`, `weapon`, `ammo`, `score` and `dead`, and with a
        last axis of three, `origin` and `velocity`.
        """
        rows = self._joined("players").reshape(len(self), -1)
        columns = {name: rows[name] for name in (*PLAYER_FIELDS, "score", "dead")}
        return {name: xyz(c) if c.dtype.names else c.copy() for name, c in columns.items()}

    @functools.cached_property
    def items(self) -> dict[str, NDArray[Any]]:
        """Each item's `kind` and `origin`, and `present` [ticks, items]."""
        entities = self.match_info.arena.entities
        spots = entities.items[: entities.item_count]
        present = self._joined("items").reshape(len(self), len(spots))
        kinds = np.array(KIND_NAMES)[spots["kind"]]
        return {"kind": kinds, "origin": xyz(spots["origin"]), "present": present}

    def events(self, *kinds: str) -> list[dict[str, Any]]:
        """Return the events of some kinds, such as "fire", "damage" or "pickup", or of all.

        Each is a dict of `tick`, `time`, `kind`, `actor`, `target`, `what`, `amount` and `origin`.
        """
        wanted = [EVENT_NAMES.index(check_choice("kind of event", k, EVENT_NAMES)) for k in kinds]
        (rows, ticks), times = self._with_ticks("events"), self.times
        chosen = np.isin(rows["kind"], wanted or range(len(EVENTS)))
        return [
            {"tick": tick, "time": float(times[tick]), **describe_event(row)}
            for tick, row in zip(ticks[chosen].tolist(), rows[chosen], strict=True)
        ]

    def table(self, name: str) -> Table:
        """Return a dict of equal columns, which `pandas.DataFrame` or `polars.DataFrame` reads.

        Args:
            name: "players", "items", "missiles", "events", "beliefs", "item_beliefs", "goals" or
                "teams".
        """
        make = TABLES[check_choice("table", name, TABLES)]
        return make(ReplayRows(self.match_info, self.times, self._with_ticks))

    def frame_at(self, tick: int) -> MatchFrame:
        index, offset = divmod(check_int("tick", tick, 0, len(self) - 1), TICKS_PER_BLOCK)
        time = self._head.start + tick * TICK_MS
        return self._block(index).frame_at(offset, time, self._head.time_limit)

    def check(self) -> None:
        with progress_bar("Reading the replay", PATIENCE) as progress:
            for index in range(len(self._packed) - 1):
                progress(index / len(self._packed))
                require(self._block(index).ticks == TICKS_PER_BLOCK, "a block lacks some ticks")

    def _unpack(self, index: int) -> Block:
        return decode_ticks(unpack(self._packed[index]), self.match_info, self._version)

    def _with_ticks(self, name: str) -> tuple[Records, NDArray[np.int64]]:
        """Return a table's rows, and the tick of each. Few blocks are kept, so it is one pass."""
        parts, counts = [], []
        for block in map(self._block, range(len(self._packed))):
            parts.append(block.rows[name])
            counts.append(np.diff(block.starts[name]))
        rows = np.frombuffer(bytearray().join(part.tobytes() for part in parts), parts[0].dtype)
        return rows, np.arange(len(self)).repeat(np.concatenate(counts))

    def _joined(self, name: str) -> Records:
        return self._with_ticks(name)[0]


def load_replay(path: str | os.PathLike[str]) -> Replay:
    """Read a replay. One that was cut off ends at the cut, with a `ReplayWarning`.

    Args:
        path: A file from `RecordReplay`, or from `brainworks match --record`; or a demo of the
            real game, named `.dm_68` or `.dm_71`, whose map is installed.

    Raises:
        InputError: If the file is missing, damaged, or from a later release.

    Example:
        >>> import gymnasium as gym
        >>> from brainworks.envs.recording import RecordReplay
        >>> env = RecordReplay(gym.make("BrainWorks/Duel-v0"), "replays")
        >>> observation, info = env.reset(seed=0)
        >>> result = env.step(env.action_space.sample())
        >>> env.close()
        >>> load_replay(env.paths[0])
        <Replay of agent, bot:3 on atrium: 3 ticks>
    """
    file = check_path("A replay", path)
    try:
        replay = _parse(file, _read(file))
        replay.check()
    except DamageError as error:
        raise InputError(f"{file} is damaged: {error}.") from None
    if not replay.complete:
        seconds = (len(replay) - 1) / TICKS_PER_SECOND
        warnings.warn(f"{file} is cut off, and ends after {seconds:g} s.", ReplayWarning, 2)
    return replay


def is_demo(path: Path) -> bool:
    return path.suffix.lower() in DEMO_SUFFIXES


def _read(path: Path) -> bytes:
    if is_demo(path):
        from brainworks.client.demos.replays import replay_bytes  # it builds on all of this

        return replay_bytes(path)
    with reading(path):
        if path.stat().st_size > blocks.MAX_FILE_BYTES:
            limit = blocks.MAX_FILE_BYTES // 2**20
            raise InputError(f"{path} is larger than the limit of {limit} MiB.")
        data = path.read_bytes()
    if len(data) < blocks.OPENING.size or not data.startswith(blocks.SIGNATURE):
        raise InputError(f"{path} is not a replay. `brainworks match --record FILE` writes one.")
    check_format(path, blocks.OPENING.unpack_from(data)[1], FORMAT)
    return data


def _parse(path: Path, data: bytes) -> Replay:
    contents: list[bytes] = []
    complete = False
    for tag, packed in blocks.read_blocks(data):
        due = (blocks.HEAD, blocks.ARENA, blocks.TICKS)[min(len(contents), 2)]
        require(not complete and tag in (due, blocks.END), "its blocks are out of order")
        complete = tag == blocks.END
        contents += [] if complete else [packed]
        require(len(contents) - 2 <= MAX_BLOCKS, f"it is longer than the limit of {MAX_SECONDS} s")
    if len(contents) < 3:
        raise InputError(f"{path} is cut off before its first tick.")
    head = decode_head(unpack(contents[0], MAX_HEAD_BYTES))
    arena, spots = decode_scenery(unpack(contents[1]), head.arena)
    match_info = MatchInfo(arena, spots, head.names, head.seed, head.goals, head.aims, head.mode)
    version = blocks.OPENING.unpack_from(data)[1]
    return Replay(head, match_info, contents[2:], complete, version, path.absolute())
