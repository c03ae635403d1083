"""Turns an agent's Commands into a client's moves."""

import collections
from typing import Final

from brainworks.agents.agent import Agent
from brainworks.agents.forfeits import MatchPolicies, raise_agent_error
from brainworks.client.mirror.fields import whole, within
from brainworks.client.mirror.mirror import Mirror
from brainworks.client.protocol import numbers
from brainworks.client.protocol.bits import signed
from brainworks.client.protocol.from_client import ClientMove
from brainworks.core.angles import FULL_TURN
from brainworks.core.jit.records import Records, zeros
from brainworks.engine.stages import BOTS, CONTROLLERS
from brainworks.sim.command import Command
from brainworks.sim.physics.body import MAX_PITCH

KEPT_MOVES: Final = 10  # so prediction covers a round trip of up to 500 ms
ANGLE_BITS: Final = 16


class Pilot:
    """Plays one seat of a mirror. Like the game's own client, it goes ahead of the server.

    Attributes:
        moves: The latest that it has made.
    """

    def __init__(self, agent: Agent, mirror: Mirror) -> None:
        self.mirror, seat = mirror, mirror.seating.own_seat
        self.moves: collections.deque[ClientMove] = collections.deque(maxlen=KEPT_MOVES)
        self._policies = MatchPolicies([[*[None] * seat, agent]], on_error=raise_agent_error)
        self._command, self._keys = mirror.engine.state.commands[0, seat], zeros(Command, 1)
        self._selected, self._life = 0, -1

    def tick(self) -> None:
        """Perceive the mirror's next tick, and add the move for the one after it."""
        mirror, engine = self.mirror, self.mirror.engine
        mirror.write()
        self._keep_selection()
        if self.moves and not mirror.own["body"]["dead"]:
            self._predict(mirror.own["body"])
        mirror.sense()
        self._policies.act(engine, None)
        for stage in (BOTS, CONTROLLERS):
            stage.run(engine.state, engine.tables, engine.all_worlds)
        self.moves.append(self._move_for(self._command, mirror.own["body"]))

    def _keep_selection(self) -> None:
        """The server keeps none: every move names its weapon."""
        own, life = (
            self.mirror.own,
            self.mirror.snapshot.player.arrays["persistant"][numbers.SPAWNS],
        )
        if life != self._life or not own["owns"][self._selected]:
            self._selected, self._life = int(own["weapon"]), life
        own["selected"] = self._selected

    def _predict(self, body: Records) -> None:
        """Make the moves that are still on their way, and look where the latest did."""
        done, keys = whole(self.mirror.snapshot.player.fields, "commandTime"), self._keys[0]
        for move in self.moves:
            if done < move.time <= self.mirror.time:
                self._look_as(move, body)
                keys["forward"], keys["right"], keys["up"] = move.forward, move.right, move.up
                self.mirror.predict(self._keys)
        self._look_as(self.moves[-1], body)

    def _look_as(self, move: ClientMove, body: Records) -> None:
        pitch, yaw = self._view_offsets()
        body["pitch"] = within(signed(move.pitch + pitch, ANGLE_BITS), -MAX_PITCH, MAX_PITCH)
        body["yaw"] = (move.yaw + yaw) % FULL_TURN

    def _view_offsets(self) -> tuple[int, int]:
        """The server adds these to a move's angles. A spawn or a teleporter changes them."""
        fields = self.mirror.snapshot.player.fields
        return whole(fields, "delta_angles[0]"), whole(fields, "delta_angles[1]")

    def _move_for(self, command: Records, body: Records) -> ClientMove:
        weapon = int(command["weapon"])
        if weapon >= 0 and self.mirror.own["owns"][weapon]:
            self._selected = weapon
        pitch = within(body["pitch"] + command["pitch_turn"], -MAX_PITCH, MAX_PITCH)
        yaw, offsets = int(body["yaw"] + command["yaw_turn"]), self._view_offsets()
        angles = (pitch - offsets[0]) % FULL_TURN, (yaw - offsets[1]) % FULL_TURN
        if body["dead"] and self.moves:  # the server turns a corpse to face its killer
            angles = self.moves[-1].pitch, self.moves[-1].yaw
        forward, right, up = (int(command[name]) for name in ("forward", "right", "up"))
        held = {"fire": numbers.ATTACK, "use": numbers.USE, "walk": numbers.WALK}
        buttons = sum(bit for name, bit in held.items() if command[name])
        return ClientMove(
            self.mirror.time, *angles, 0, forward, right, up, buttons, self._selected + 1
        )
