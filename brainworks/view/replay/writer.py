"""Writes a replay while its match is played."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from brainworks.core.errors import InputError
from brainworks.core.io.files import check_new, create_new, partial_of, publish, writing
from brainworks.core.version import VERSION
from brainworks.engine.engine import Engine
from brainworks.engine.rules import STANDARD_RULES, RulesConfig
from brainworks.view.mind.knowledge import MatchFrame, MatchInfo
from brainworks.view.mind.recorder import MatchRecorder
from brainworks.view.replay import blocks
from brainworks.view.replay.curves import TIME, checked_numbers, write_curves
from brainworks.view.replay.head import Head, encode_head, printable
from brainworks.view.replay.layout import MAX_SECONDS, TICKS_PER_BLOCK
from brainworks.view.replay.scenery import encode_scenery
from brainworks.view.replay.ticks import encode_ticks


def check_length(seconds: float) -> None:
    if seconds > MAX_SECONDS:
        raise InputError(f"A replay holds up to {MAX_SECONDS} s, and this match lasts {seconds:g}.")


class ReplayWriter:
    """The file takes its name when it is closed.

    Until then it grows as NAME.partial, so that a run which is killed leaves a replay of its start.
    """

    def __init__(
        self,
        path: Path,
        match_info: MatchInfo,
        first: MatchFrame,
        rules: RulesConfig = STANDARD_RULES,
    ) -> None:
        self._path, self._waiting = path, [first]
        head = Head(
            release=VERSION,
            arena=printable(match_info.arena.name),
            names=tuple(map(printable, match_info.names)),
            seed=match_info.seed,
            start=first.scene.time,
            time_limit=first.scene.time_limit,
            goals=match_info.goals,
            aims=match_info.aims,
            rules=rules.as_data(),
            mode=match_info.mode,  # type: ignore[arg-type]
        )
        scenery = encode_scenery(match_info.arena, match_info.spots)
        self._playable = self._torn = False
        self._file = create_new(partial_of(path))  # among writers, this claims the name
        try:
            check_new(path)
            blocks.write_opening(self._file)
            self._write(blocks.HEAD, encode_head(head))
            self._write(blocks.ARENA, scenery)
        except BaseException:
            self._finish()
            raise

    def add(self, match_frame: MatchFrame) -> None:
        """Take the tick after the last."""
        self._waiting.append(match_frame)
        if len(self._waiting) == TICKS_PER_BLOCK:
            self._flush()

    def close(self, whole: bool = True) -> None:
        """A replay that is not `whole` gets no end mark, and opens with a warning."""
        if self._file.closed:
            return
        try:
            self._flush()
            if whole and not self._torn:
                self._write(blocks.END, b"")
        finally:
            self._finish()

    def _flush(self) -> None:
        """Once a block is lost or half written, nothing may follow it."""
        match_frames, self._waiting = self._waiting, []
        if match_frames and not self._torn:
            self._torn = True
            self._write(blocks.TICKS, encode_ticks(match_frames))
            self._playable, self._torn = True, False

    def _finish(self) -> None:
        with contextlib.suppress(OSError):  # only a write that has failed already is still waiting
            self._file.close()
        with writing(self._path):
            if self._playable:
                publish(partial_of(self._path), self._path)
            else:
                partial_of(self._path).unlink(missing_ok=True)

    def _write(self, tag: bytes, content: bytes) -> None:
        with writing(self._path):
            blocks.write_block(self._file, tag, content)


class ReplayRecorder:
    """Records one world, whose rules have been drawn. Call it at the start, and after each tick."""

    def __init__(
        self, path: Path, names: Sequence[str], rules: RulesConfig = STANDARD_RULES, world: int = 0
    ) -> None:
        self._path, self._names, self._rules, self._world = path, names, rules, world
        self._begun: tuple[MatchRecorder, ReplayWriter] | None = None
        self._time = 0  # ms
        self._notes: dict[int, dict[str, float]] = {}  # by the time
        self._curves: set[str] = set()

    def __call__(self, engine: Engine) -> None:
        time = int(engine.state.worlds["time"][self._world])
        if self._begun is None:
            recorder = MatchRecorder(engine, self._names, self._world)
            self._begun = (
                recorder,
                ReplayWriter(self._path, recorder.match_info, recorder.latest_frame(), self._rules),
            )
        elif time != self._time:  # a match that is over stands still
            recorder, writer = self._begun
            writer.add(recorder.latest_frame())
        self._time = time

    def note(self, numbers: dict[str, float]) -> None:
        checked = checked_numbers(numbers, self._curves)
        self._notes.setdefault(self._time, {}).update(checked)
        self._curves |= checked.keys()

    def close(self, whole: bool = True) -> None:
        notes, self._notes = self._notes, {}
        if self._begun:
            self._begun[1].close(whole)
        if notes:
            write_curves(self._path, [{TIME: ms / 1000} | row for ms, row in notes.items()])


@contextlib.contextmanager
def recording(
    path: Path | None, names: Sequence[str], seconds: float, rules: RulesConfig = STANDARD_RULES
) -> Iterator[ReplayRecorder | None]:
    """Yield a recorder if there is a path. What stands in its way fails before any play."""
    if path is None:
        yield None
        return
    check_length(seconds + rules.overtime)
    check_new(path)
    check_new(partial_of(path))
    recorder = ReplayRecorder(path, names, rules)
    try:
        yield recorder
        recorder.close()
    finally:
        recorder.close(whole=False)
