"""Composes the pictures of a match, for a window or a video."""

import functools
import math
import re
from typing import Final, NamedTuple

import numpy as np

from brainworks.core.clock import TICK_MS
from brainworks.core.errors import InputError
from brainworks.view.first_person import FirstPerson
from brainworks.view.mind.knowledge import MatchFrame, MatchTimeline
from brainworks.view.mind.mind_map import MindMap
from brainworks.view.mind.panel import draw_panel
from brainworks.view.render.text import Image
from brainworks.view.scene.scene import EFFECT_MS, Scene, between

BOTH, FIRST_PERSON, MIND = VIEWS = ("both", "first-person", "mind")
MIN_SIZE, MAX_SIZE = (160, 90), (3840, 2160)  # pixels
EYE_SHARE: Final = 9 / 16  # of the height, for the first-person view above the panel
PANEL_SHARE: Final = 0.3  # of the width, for the panel beside the map alone

Size = tuple[int, int]


class FrameSettings(NamedTuple):
    seat: int
    view: str
    size: Size


def parse_size(text: str) -> Size:
    found = re.fullmatch(
        r"([0-9]{1,5})\s*[x\N{MULTIPLICATION SIGN}]\s*([0-9]{1,5})", text.strip().lower()
    )
    size = (int(found[1]), int(found[2])) if found else (0, 0)
    if size != held_size(size):
        limits = " to ".join("x".join(map(str, limit)) for limit in (MIN_SIZE, MAX_SIZE))
        raise InputError(f"--size must be a width and height from {limits}, not {text!r}.")
    return size


def held_size(size: Size) -> Size:
    width, height = np.clip(size, MIN_SIZE, MAX_SIZE).tolist()
    return width, height


class Frames:
    def __init__(self, timeline: MatchTimeline) -> None:
        self.timeline = timeline

    def draw(self, tick: float, settings: FrameSettings) -> Image:
        """`tick` may lie between two of the timeline's."""
        seat, view, size = settings
        (match_frame, recent), match_info, (width, height) = (
            self._at(tick),
            self.timeline.match_info,
            size,
        )
        if view == FIRST_PERSON:
            return self._eye.draw(
                match_frame.scene, seat, size, recent=recent, names=match_info.names
            )
        frame = np.empty((height, width, 3), np.uint8)
        split = width // 2 if view == BOTH else round(width * PANEL_SHARE)
        top = round(height * EYE_SHARE) if view == BOTH else 0
        if top:
            eye = self._eye.draw(
                match_frame.scene, seat, (split, top), recent=recent, names=match_info.names
            )
            frame[:top, :split] = eye
        frame[top:, :split] = np.asarray(
            draw_panel((split, height - top), match_info, match_frame, seat)
        )
        frame[:, split:] = np.asarray(
            self._map.draw(match_frame, seat, (width - split, height), recent)
        )
        return frame

    def _at(self, tick: float) -> tuple[MatchFrame, list[Scene]]:
        last = math.ceil(tick)
        match_frame = self.timeline.frame_at(last)
        earlier = range(max(last - EFFECT_MS // TICK_MS, 0), last)
        recent = [*(self.timeline.frame_at(past).scene for past in earlier), match_frame.scene]
        if tick < last:
            match_frame = match_frame._replace(
                scene=between(recent[-2], match_frame.scene, tick - last + 1)
            )
        return match_frame, recent

    @functools.cached_property
    def _eye(self) -> FirstPerson:
        return FirstPerson(self.timeline.match_info.arena)

    @functools.cached_property
    def _map(self) -> MindMap:
        return MindMap(self.timeline.match_info)
