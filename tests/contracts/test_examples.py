"""The trainers' examples and the study run at a small size, and their agents can be rated."""

import importlib
import json

import pytest
from support.paths import ROOT

from brainworks.agents.benchmark import benchmark

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("example", "agent"),
    [
        ("recurrent_ppo", "recurrent.zip"),
        ("pettingzoo_ppo", "self_play.zip"),
        ("torchrl_ppo", "torchrl_ppo:Player"),
    ],
)
def test_an_example_trains_an_agent_that_the_benchmark_rates(example, agent, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 0.1)
    importlib.import_module(example).train(1)
    (result,) = benchmark(agent, quick=True)["agents"]
    met = {row["opponent"] for row in result["seen"]["opponents"]}
    assert (result["forfeits"], met >= {f"bot:{skill}" for skill in range(1, 6)}) == (0, True)


def test_the_study_runs_in_under_a_hundred_lines(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    notebook = json.loads((ROOT / "examples/hearing_study.ipynb").read_text(encoding="utf-8"))
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert len("\n".join(cells).splitlines()) < 100
    names = {}
    exec(cells[0], names)
    names |= {"STEPS": 1, "SEEDS": range(2), "MATCHES": 1, "SECONDS": 1, "PROBE_STEPS": 20}
    exec("\n".join(cells[1:]), names)
    assert names["probes"].shape == (2, 2)
    assert (names["probes"] < 1).all(axis=None)  # and so not NaN
    assert next(tmp_path.glob("*/study.png")).stat().st_size
