"""The search for the top bot's constants, and the file that holds them."""

import codecs

import numpy as np
import pytest
from support.paths import ROOT

import brainworks
from brainworks.agents.resolve import resolve_agent
from brainworks.bots.tuning import BOUNDS, TUNED, Tuning, write_tuning
from brainworks.core.jit.records import zeros
from brainworks.diagnostics.studies import tuning
from brainworks.engine.loadout import loadout_with

SHIPPED = ROOT / "brainworks/bots/tuning.toml"


def test_the_file_sets_every_constant_within_its_bounds():
    record = zeros(Tuning, 1)
    write_tuning(record, dict.fromkeys(TUNED, 1.0))
    assert (record.view(np.float32) == 1).all()
    assert tuning.load_constants(SHIPPED) == TUNED


def test_saved_constants_read_back_however_an_editor_saves_them(tmp_path):
    path = tmp_path / "a.toml"
    tuning.save_constants(path, TUNED)
    path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().upper().replace(b"\n", b"\r\n"))
    assert tuning.load_constants(path) == TUNED


@pytest.mark.parametrize(
    ("line", "message"),
    [("strid = [0.2, 0, 1]", "Did you mean 'stride'"), ("stride = [9, 0, 10]", "stride in")],
)
def test_a_bad_constant_is_named(tmp_path, line, message):
    (tmp_path / "a.toml").write_text(f"format = 1\n[constants]\n{line}\n")
    with pytest.raises(brainworks.InputError, match=message):
        tuning.load_constants(tmp_path / "a.toml")


def test_a_step_follows_what_pays_and_ignores_how_easy_an_arena_is():
    changes = np.random.default_rng(0).standard_normal((4000, 2, 3))
    fitness = 3 * changes[..., 0] - 4 * changes[..., 1] + np.array([0, 100])
    assert tuning.step_towards_better(changes, fitness) == pytest.approx([0.6, -0.8, 0], abs=0.04)


@pytest.mark.slow
def test_the_search_mends_a_spoiled_constant_and_leaves_the_others():
    low, high = BOUNDS["lead_gain"]
    spoiled, beams = TUNED | {"lead_gain": low}, loadout_with("lightning_gun")  # its aim trails
    league = tuning.League([resolve_agent("bot:9")], [brainworks.load_arena("box")], 96, 1, beams)
    *_, last = tuning.tune(spoiled, ["lead_gain"], league, 3, seed=0)
    assert last.values.pop("lead_gain") > spoiled.pop("lead_gain") + (high - low) / 12
    assert last.values == pytest.approx(spoiled)
