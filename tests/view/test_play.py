"""What a person's keys and mouse do, tick by tick. `test_windows.py` presses real ones."""

import numpy as np
import pytest
from support.films import live

from brainworks.arena.kinds import GAUNTLET, MACHINEGUN
from brainworks.core.jit.records import zeros
from brainworks.sim import events
from brainworks.view.mind.knowledge import HEARD, SEEN, KnownEnemy
from brainworks.view.output.window import pygame
from brainworks.view.play import cues
from brainworks.view.play.controls import InputControls
from brainworks.view.play.game import GameLoop


@pytest.fixture
def game():
    made = GameLoop(live(None, "random", arena="box"), InputControls(5.0), (320, 180))
    made.paused = False
    made.advance(500)
    return made


def send(game, kind, **fields):
    game.controls.obey(pygame.Event(kind, fields))


def me(game):
    return game.match.now.scene.players[0]


def test_the_view_follows_the_mouse_before_the_tick_and_does_not_jump_at_it(game):
    before, yaw, time = game.picture(), me(game).yaw, game.match.now.scene.time
    send(game, pygame.MOUSEMOTION, rel=(300, -100))
    turned = game.picture()
    assert (me(game).yaw, game.match.now.scene.time) == (yaw, time)
    game.advance(50)
    assert ((yaw - me(game).yaw) % 360, me(game).pitch) == pytest.approx((33, -11), abs=0.01)
    changes = [np.abs(turned.astype(int) - other).mean() for other in (before, game.picture())]
    assert changes[0] > 5 * changes[1]


def test_looking_past_straight_down_builds_up_no_debt(game):
    send(game, pygame.MOUSEMOTION, rel=(0, 5000))
    game.picture()
    send(game, pygame.MOUSEMOTION, rel=(0, -100))
    game.advance(50)
    assert me(game).pitch == pytest.approx(87.9 - 11, abs=0.1)


def test_a_click_between_two_ticks_fires_once(game):
    rounds = me(game).ammo
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        send(game, kind, button=pygame.BUTTON_LEFT)
    game.advance(500)
    assert me(game).ammo == rounds - 1


def test_the_wheel_goes_round_the_weapons_that_are_held(game):
    for weapon in (GAUNTLET, MACHINEGUN):
        send(game, pygame.MOUSEWHEEL, y=1)
        game.advance(600)
        assert me(game).weapon == weapon


@pytest.mark.parametrize(("walking", "speed"), [(False, 320), (True, 161)])
def test_walking_is_slow_and_silent(game, walking, speed):
    for key in [pygame.KSCAN_W, pygame.KSCAN_LSHIFT][: 1 + walking]:
        send(game, pygame.KEYDOWN, scancode=key)
    steps, speeds = 0, []
    for _ in range(16):
        game.advance(50)
        told = game.match.now.scene.events
        steps += ((told["kind"] == events.FOOTSTEP) & (told["actor"] == 0)).sum()
        speeds.append(np.hypot(me(game).velocity.x, me(game).velocity.y))
    assert (np.median(speeds), steps == 0) == (pytest.approx(speed, abs=3), walking)


@pytest.mark.parametrize(("yaw", "way"), [(90, (0, -1)), (0, (-1, 0)), (180, (1, 0))])
def test_a_sound_is_shown_on_its_side_of_the_crosshair(game, yaw, way):
    suspects, now = zeros(KnownEnemy, 1), game.match.now
    suspects["origin"] = tuple(np.add(me(game).origin.item(), (0, 500, 0)))
    suspects["how"], suspects["noticed_at"] = HEARD, now.scene.time
    heard = now._replace(knowledge=now.knowledge._replace(suspects=suspects))
    image = np.zeros((400, 400, 3), np.uint8)
    cues.draw_sounds(image, heard, 0, yaw)
    rows, columns = np.nonzero(image[:, :, 0])
    assert np.allclose([columns.mean() - 200, rows.mean() - 200], np.multiply(way, 86), atol=4)
    image[:], suspects["how"] = 0, SEEN
    cues.draw_sounds(image, heard, 0, yaw)
    assert not image.any()


def test_the_scoreboard_agrees_with_the_rules():
    game = GameLoop(
        live(None, "bot:5", "bot:3", arena="box", seconds=30), InputControls(5.0), (320, 180)
    )
    game.paused = False
    game.advance(10**6)
    players = game.match.engine.state.players[0]
    truth = [(s, p.score, p.stats.frags.sum(), p.stats.deaths) for s, p in enumerate(players)]
    assert game.scoreboard.rows() == sorted(truth, key=lambda row: -row[1])
    assert (game.match.now.scene.time, game.scoreboard.verdict(0)) == (30_000, "You lose")
