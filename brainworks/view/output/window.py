"""A desktop window that shows frames, and collects keys and mouse moves."""

import os
import sys
from collections import deque
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.errors import InputError, needs_extra

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would go to standard output
with needs_extra("view"):
    import pygame as pygame

UNSEEN_DRIVERS: Final = ("offscreen", "dummy")  # SDL falls back on these without a word
LINUX_DISPLAYS: Final = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
MAX_EVENTS: Final = 4096  # kept for a caller that never asks for them


class NoDisplayError(InputError):
    """There is no screen to open a window on."""


def require_display(advice: str = 'Use render_mode="rgb_array".') -> None:
    if not _start_display():
        raise NoDisplayError(f"There is no display to open a window on. {advice}")


def _start_display() -> bool:
    """An unseen driver counts as a display only if SDL_VIDEODRIVER asks for it."""
    if sys.platform == "linux" and not any(map(os.environ.get, LINUX_DISPLAYS)):
        return False  # SDL's own search would print complaints
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    if driver in UNSEEN_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
    return pygame.display.get_init()


class Window:
    """A process has one window, which all of these share. `size` is width and height."""

    def __init__(self, title: str, size: tuple[int, int]) -> None:
        self.title, self.size = title, size
        self.dismissed = False  # the user has pressed its close button
        self._events: deque[pygame.event.Event] = deque(maxlen=MAX_EVENTS)
        self._open()

    def show(self, frame: NDArray[np.uint8]) -> None:
        """Draw an RGB frame [height, width, 3], as large as the window has room for."""
        screen = pygame.display.get_surface() or self._open()
        height, width = frame.shape[:2]
        image = pygame.image.frombuffer(np.ascontiguousarray(frame).data, (width, height), "RGB")
        place = image.get_rect().fit(screen.get_rect())
        if place.size != image.get_size():
            image = pygame.transform.smoothscale(image.convert(), place.size)
        if place.size != screen.get_size():
            screen.fill("black")
        screen.blit(image, place)
        pygame.display.flip()
        self._collect()

    def events(self) -> list[pygame.event.Event]:
        """Return what the user has done since the last call."""
        self._collect()
        events = list(self._events)
        self._events.clear()
        return events

    def retitle(self, title: str) -> None:
        self.title = title.encode(errors="replace").decode().replace("\0", "")
        if pygame.display.get_caption()[:1] != (self.title,):
            pygame.display.set_caption(self.title)

    def hold_mouse(self, held: bool) -> None:
        """A held mouse is hidden, stays in the window, and reports moves without limit."""
        pygame.event.set_grab(held)
        pygame.mouse.set_visible(not held)

    def close(self) -> None:
        pygame.display.quit()

    def _open(self) -> pygame.Surface:
        require_display()
        self.retitle(self.title)
        return pygame.display.set_mode(self.size, pygame.RESIZABLE)

    def _collect(self) -> None:
        for event in pygame.event.get():
            self.dismissed |= event.type == pygame.QUIT
            self._events.append(event)
