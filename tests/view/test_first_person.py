"""Scenes, and the first-person view of them."""

import numpy as np
import pytest
from support.scenes import Stage, floor_arena

import brainworks
from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.core.vec import xyz
from brainworks.view.first_person import FirstPerson
from brainworks.view.render.text import draw_text, text_width
from brainworks.view.scene.capture import capture
from brainworks.view.scene.scene import between

WALL = brushes.box((200, -300, 0), (208, 100, 300))
SIZE = (320, 180)


@pytest.fixture(scope="module")
def view():
    return FirstPerson(floor_arena([WALL], size=1100))


def timeline(view, enemy, ticks=8, weapon=kinds.MACHINEGUN, shooter=None, yaw=0):
    """The first player stands at the origin, and looks along +x."""
    stage, scenes = Stage(view.arena, [None, None]), []
    stage.place(0, (0, 0))
    stage.place(1, enemy, yaw)
    if shooter is not None:
        stage.tick(2)
        stage.arm(shooter, weapon)
        stage.order(shooter, fire=1)
    for _ in range(ticks):
        stage.tick()
        scenes.append(capture(stage.engine))
    return scenes


def last_frame(view, scenes, /, **options):
    return view.draw(scenes[-1], 0, SIZE, recent=scenes, **options).astype(int)


def test_a_scene_holds_the_players_missiles_and_events(view):
    scenes = timeline(view, (400, 0), 3, kinds.ROCKET, shooter=1)
    assert xyz(scenes[-1].players["origin"])[:, :2].tolist() == [[0, 0], [400, 0]]
    assert scenes[-1].players["ammo"].tolist() == [100, 99]
    assert scenes[-1].missiles[["weapon", "owner"]].tolist() == [(kinds.ROCKET, 1)]
    assert scenes[0].events[["actor", "what"]].tolist() == [(1, kinds.ROCKET)]


def test_between_two_scenes_players_glide_and_turn_the_short_way_but_teleport_at_once(view):
    before, after = timeline(view, (400, 0), 2)
    before.players["yaw"], after.players["yaw"] = 350, 10
    after.players["origin"]["y"] = 16, 900
    middle = between(before, after, 0.25)
    assert middle.players["origin"]["y"].tolist() == [4, 900]
    assert middle.players["yaw"][0] % 360 == 355
    assert middle.time == pytest.approx(before.time + 12.5, abs=0.5)


@pytest.mark.parametrize("weapon", [kinds.MACHINEGUN, kinds.ROCKET, kinds.LIGHTNING, kinds.RAILGUN])
@pytest.mark.parametrize("yaw", [0, 180])
def test_a_player_behind_a_wall_changes_no_pixel_even_by_firing(view, weapon, yaw):
    away, hidden = timeline(view, (-600, 0), 5), timeline(view, (224, 0), 3, weapon, 1, yaw)
    assert np.array_equal(last_frame(view, hidden), last_frame(view, away))


def test_nor_does_a_dead_one(view):
    away, hidden = (timeline(view, place, 1) for place in ((-600, 0), (224, 0)))
    for yaw in range(0, 360, 90):
        for scene in (*away, *hidden):
            scene.players["dead"][1], scene.players["yaw"][1] = True, yaw
        assert np.array_equal(last_frame(view, hidden), last_frame(view, away))


def test_a_player_in_the_open_is_drawn_where_it_stands(view):
    change = last_frame(view, timeline(view, (300, 200))) - last_frame(
        view, timeline(view, (-600, 0))
    )
    columns = np.nonzero(np.abs(change).max(axis=2) > 60)[1]
    assert len(columns) > 50
    assert columns.mean() == pytest.approx(160 - 160 * 200 / 300, abs=4)


def test_an_explosion_flares_and_is_gone_in_a_second(view):
    scenes = timeline(view, (-600, 0), 5, kinds.ROCKET, shooter=0)
    quiet = scenes[-1]._replace(events=scenes[-1].events[:0], missiles=scenes[-1].missiles[:0])
    later = quiet._replace(time=quiet.time + 1000)
    flare = last_frame(view, scenes) - last_frame(view, [quiet])
    assert flare[80:100, 150:170, 0].mean() > 40
    assert np.array_equal(last_frame(view, [*scenes, later]), last_frame(view, [later]))


def test_given_view_angles_replace_the_players_own(view):
    (scene,) = timeline(view, (-600, 0), 1)
    turned = scene._replace(players=scene.players.copy())
    turned.players["pitch"][0], turned.players["yaw"][0] = 10, 170
    assert np.array_equal(last_frame(view, [scene], view=(10, 170)), last_frame(view, [turned]))
    assert not np.array_equal(last_frame(view, [scene]), last_frame(view, [turned]))


def test_the_sun_casts_the_walls_shadow(view):
    """The sun stands to the north-east, so the shadow lies at the wall's western foot."""
    (scene,) = timeline(view, (-600, 0), 1)
    brightness = []
    for x in 110, -200:
        scene.players["origin"]["x"][0], scene.players["origin"]["y"][0] = x, -150
        brightness.append(last_frame(view, [scene], view=(89, 0), hud=False)[:90].mean())
    assert brightness[0] < 0.8 * brightness[1]


@pytest.mark.parametrize("size", [(16, 16), (61, 200), (1280, 720)])
def test_any_size_can_be_drawn(view, size):
    frame = view.draw(timeline(view, (300, 200), 1)[0], 0, size)
    assert (frame.shape, frame.dtype) == ((size[1], size[0], 3), np.uint8)
    assert frame.std() > 10


def test_what_cannot_be_drawn_is_refused(view):
    (scene,) = timeline(view, (300, 200), 1)
    strange = scene._replace(players=scene.players.copy())
    strange.players["weapon"] = 200
    for arguments, message in [
        ((scene, 2), "seat"),
        ((scene, 0, (0, 10)), "width"),
        ((scene, 0, SIZE, (float("nan"), 0)), "angle"),
        ((scene._replace(items=np.ones(3, bool)), 0), "another arena"),
        ((strange, 0), "unknown weapons"),
    ]:
        with pytest.raises(brainworks.InputError, match=message):
            view.draw(*arguments)


def test_text_is_drawn_in_place_and_cut_at_the_edges():
    image = np.zeros((7, 5, 3), np.uint8)
    draw_text(image, "xlé", -6, 0, shadow=False)
    assert (image[..., 0] > 0).tolist() == [[True] + [False] * 4] * 6 + [[True] * 5]
    assert text_width("abc", 2) == 34
