"""Turns keys and mouse moves into the same Command that bots and agents give."""

from collections.abc import Sequence
from typing import Final

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.angles import STEP_DEGREES
from brainworks.sim.command import FULL, KEEP_WEAPON, Command
from brainworks.sim.physics.body import MAX_PITCH
from brainworks.sim.physics.movement import WALK_INPUT
from brainworks.view.output.window import pygame

DEGREES_PER_COUNT: Final = 0.022  # of the mouse at sensitivity 1, as in the game
STEEPEST: Final = MAX_PITCH * STEP_DEGREES

# By the keys' places and not their letters, so that any layout has the same shape.
KEYS: Final = {
    pygame.KSCAN_W: "forward",
    pygame.KSCAN_UP: "forward",
    pygame.KSCAN_S: "back",
    pygame.KSCAN_DOWN: "back",
    pygame.KSCAN_A: "left",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_D: "right",
    pygame.KSCAN_RIGHT: "right",
    pygame.KSCAN_SPACE: "jump",
    pygame.KSCAN_C: "crouch",
    pygame.KSCAN_LSHIFT: "walk",
    pygame.KSCAN_E: "use",
    pygame.KSCAN_TAB: "scores",
}
BUTTONS: Final = {pygame.BUTTON_LEFT: "fire", pygame.BUTTON_RIGHT: "jump"}


class InputControls:
    def __init__(self, sensitivity: float, invert: bool = False) -> None:
        self._yaw_rate = -DEGREES_PER_COUNT * sensitivity
        self._pitch_rate = self._yaw_rate if invert else -self._yaw_rate
        self._held: dict[object, str] = {}  # by key or button
        self._tapped: set[str] = set()  # since the last tick, so that a quick press is not lost
        self._pitch = self._yaw = 0.0  # degrees that no command has yet carried
        self._weapon, self._wheel = KEEP_WEAPON, 0

    def obey(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._yaw += event.rel[0] * self._yaw_rate
            self._pitch += event.rel[1] * self._pitch_rate
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel += event.y
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            down = event.type == pygame.MOUSEBUTTONDOWN
            self._note(("button", event.button), BUTTONS.get(event.button), down)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            down, number = event.type == pygame.KEYDOWN, event.scancode - pygame.KSCAN_1
            self._note(event.scancode, KEYS.get(event.scancode), down)
            if down and 0 <= number < WEAPON_COUNT:
                self._weapon = number

    def let_go(self) -> None:
        self._held.clear()
        self._tapped.clear()

    def wants(self, action: str) -> bool:
        return action in self._tapped or action in self._held.values()

    def view(self, pitch: float, yaw: float) -> tuple[float, float]:
        """Return where a player who faces that way will face after the next tick."""
        self._pitch = min(max(pitch + self._pitch, -STEEPEST), STEEPEST) - pitch
        return pitch + self._pitch, yaw + self._yaw

    def give(self, command: Command, selected: int, usable: Sequence[int]) -> None:
        """Fill in a tick's command. The wheel goes from the selected weapon through the usable."""
        pace = WALK_INPUT if self.wants("walk") else FULL
        command.forward = pace * (self.wants("forward") - self.wants("back"))
        command.right = pace * (self.wants("right") - self.wants("left"))
        command.up = FULL * (self.wants("jump") - self.wants("crouch"))
        command.fire, command.use, command.walk = map(self.wants, ("fire", "use", "walk"))
        command.pitch_turn = round(self._pitch / STEP_DEGREES)
        command.yaw_turn = round(self._yaw / STEP_DEGREES)
        self._pitch -= command.pitch_turn * STEP_DEGREES
        self._yaw -= command.yaw_turn * STEP_DEGREES
        if self._wheel:
            ring = sorted({selected, *usable})
            self._weapon = ring[(ring.index(selected) + self._wheel) % len(ring)]
        command.weapon, self._weapon, self._wheel = self._weapon, KEEP_WEAPON, 0
        self._tapped.clear()

    def _note(self, source: object, action: str | None, down: bool) -> None:
        if action and down:
            self._held[source] = action
            self._tapped.add(action)
        else:
            self._held.pop(source, None)
