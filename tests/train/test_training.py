"""Recipes, their stages, and runs that are interrupted."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from stable_baselines3 import PPO
from support.paths import DATA
from support.stages import seated, stage_of

from brainworks import InputError
from brainworks.agents import runs
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import resolve_agent, training_provenance
from brainworks.arena.library import BUILTIN, load_arena, load_arenas
from brainworks.arena.model import Arena
from brainworks.train import cleanrl_ppo, recipe, results
from brainworks.train.recipe import Recipe, load_recipe
from brainworks.train.stages import STAGES

ONE_STAGE = """\ufeffformat = 1\r
Worlds = 8
ppo = {{ n_steps = 16, batch_size = 64 }}
network = {{ kind = "MLP", layers = [16] }}
evaluation = {{ matches = 2, benchmark = "none", video_seconds = 0 }}
[env]
skill = 1
time_limit = 5
ticks_per_step = 3
actions = "{actions}"
memory = false
"""
CHAIN = """format = 1
worlds = 8
env = { arena = "box", episode_seconds = 4, time_limit = 8, reward = "shaped" }
network = { layers = [16, 16] }
ppo = { n_steps = 16, batch_size = 64 }
evaluation = { matches = 2, benchmark = "none", video_seconds = 0.2 }
stage = [
    { kind = "Cloning", memory = 300 },
    { kind = "dagger", ppo = { optimizer = "adam" } },
    { kind = "self-play", share = 14, anchor = 0.1, first_skill = 5, env = { reward = "score" } },
]
"""
FEW_ARENAS = {"seen": ("box", "box"), "held_out": ("atrium",)}
posix = pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")


def provenance(name):
    return training_provenance(resolve_agent(str(name)))


def trainer(folder, *words):
    return subprocess.Popen(
        [sys.executable, "-m", "brainworks", "train", *words, "--threads", "1"],
        cwd=folder,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )


def wait_for(process, condition):
    while not condition():
        assert process.poll() is None
        time.sleep(0.1)


@pytest.mark.parametrize("path", sorted(recipe.BUILTIN.glob("*.toml")), ids=lambda path: path.stem)
def test_a_built_in_recipe_is_sound_and_survives_its_manifest(path, monkeypatch):
    tables = load_arena("forts").tables  # hundreds of arenas would take a minute to generate
    monkeypatch.setattr("brainworks.arena.library._generated", lambda own: Arena(own.name, tables))
    plan = load_recipe(path.stem.upper())[1]
    assert Recipe.model_validate(json.loads(json.dumps(plan.as_data()))) == plan


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ppo = {gamma = 2}", "ppo gamma"),
        ("worlds = 3\nppo = {batch_size = 100}", "batch_size"),
        ("env = {skil = 1}", "Did you mean 'skill'"),
        ("env = {camera = true}", 'kind = "cnn"'),
        ("env = {autopilot = 3}", "do not take"),
        ("env = {flat_info = true}", "do not take flat_info"),
        ("env = {actions = 'discrete'}", 'kind = "mlp"'),
        ("env = {skill = 'bot:2-Sniper'}", "reserved for testing"),
        ("network = {layers = [64]}", "two layers"),
        ("start = 'rookie'\nnetwork = {layers = [8, 8]}", "its own network"),
        ("start = 'nowhere.safetensors'", "no weights at"),
        ("start = ''", "start"),
        ("start = 'bot:3'", "not a pretrained agent"),
        ("ppo = {max_grad_norm = 0}", "greater than 0"),
        ("worlds = 1\nenv = {learners = 2}\nppo = {batch_size = 2}", "multiple of 2"),
        ("stage = [{kind = 'curriculum', arenas = ['box', ['atrium', 'Box']]}]", "two groups"),
        ("stage = [{kind = 'curriculum', env = {skill = 2}}]", "first_skill"),
        ("stage = []", "at least 1"),
        ("widen = [200, 200]", "start brings"),
        ("start = 'rookie'\nwiden = [200, 64]", "keep or raise"),
        ("ticks = 100", "less than a rollout"),
        ("stage = [{kind = 'league', division = [{players = 3}]}]", "FreeForAll"),
        ("stage = [{kind = 'league', division = [{rules = 'rocket'}]}]", "division #1"),
        ("stage = [{kind = 'league', division = [{opponent = 'rokie'}]}]", "rokie"),
        ("stage = [{kind = 'league', division = [{opponent = 'bot:8-camper'}]}]", "reserved"),
        ("stage = [{kind = 'league', division = [{arena = 'random:1000003'}]}]", "reserved"),
        ("stage = [{kind = 'daggr'}]", "Did you mean 'dagger'"),
        ("stage = [{kind = 'dagger', ppo = {gama = 1}}]", "Did you mean 'gamma'"),
        ("stage = [{kind = 'ppo', teacher = 5}]", "teacher"),
        ("stage = [{kind = 'ppo', ppo = {n_steps = 3}}]", "batch_size"),
        ("stage = [{kind = 'ppo', env = {actions = 'discrete'}}]", "option of a stage"),
        ("stage = [{kind = 'ppo', env = {arena = 'random:1000003'}}]", "reserved for testing"),
        ("stage = [{kind = 'curriculum', arenas = ['random:1000003']}]", "reserved for testing"),
        ("env = {id = 'BrainWorks/Aim-v0'}\nstage = [{kind = 'self-play'}]", "win rate"),
    ],
)
def test_a_bad_recipe_is_explained_and_makes_no_folder(run, tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(f"format = 1\n{text}")
    status, _, err = run("train", "mine.toml")
    assert (status, err.count("\n"), (tmp_path / "runs").exists()) == (2, 1, False)
    assert message in err


@pytest.mark.parametrize(
    ("text", "message"), [("minutes = 1", "version"), ("format = 2", "Upgrade")]
)
def test_a_recipe_states_a_format_that_we_read(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_recipe(str(tmp_path / "mine.toml"))


def test_a_recipes_arena_is_sought_beside_it(tmp_path):
    (tmp_path / "own.toml").write_text((BUILTIN / "box.toml").read_text().replace('box"', 'own"'))
    stage = '[[stage]]\nkind = "curriculum"\narenas = ["own.toml"]'
    text = f'format = 1\nenv = {{arena = "own.toml"}}\n{stage}'
    (tmp_path / "recipe.toml").write_text(text)
    plan = load_recipe(str(tmp_path / "recipe.toml"))[1]
    assert plan.options().lineup.arenas == load_arenas(plan.stage[0].arenas)
    assert plan.options().lineup.arenas[0].name == "own"


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "threads"), [("cloning", 1), ("dagger", 1), ("dagger", 2)])
def test_imitation_learns_the_teachers_choices_whoever_drives(tmp_path, kind, threads):
    learner = {"learning_rate": 5e-3, "overlap": True}
    stage = stage_of(tmp_path, 16, threads=threads, kind=kind, memory=2048, ppo=learner)
    model, losses = stage.trainer.model, []
    if threads > 1:
        stage.play_round(0.0)  # is learned from during the next
    for _ in range(12):
        stage.play_round(0.0)
        losses.append(model.logger.name_to_value["train/imitation_loss"])
    assert losses[-1] < 0.6 * losses[0]
    assert np.array_equal(model.rollout_buffer.actions, stage._labels) == (kind == "cloning")


def weights_of(policy):
    return torch.nn.utils.parameters_to_vector(policy.parameters()).detach().clone()


@pytest.mark.slow
@pytest.mark.parametrize(("threads", "overlap"), [(2, True), (1, True), (2, False)])
def test_with_overlap_and_two_threads_a_rollout_is_learned_during_the_next(
    tmp_path, monkeypatch, threads, overlap
):
    stage = stage_of(tmp_path, threads=threads, kind="ppo", ppo={"overlap": overlap})
    model, lessons, rollouts = stage.trainer.model, [], []
    train_on, lag = model.train_on, int(overlap and threads > 1)
    monkeypatch.setattr(model, "train_on", lambda own: (train_on(own), lessons.append(own)))
    for done in range(3):
        before = weights_of(model.policy)
        stage.play_round(0.0)
        rollouts.append([table.clone() for table in model.rollout()])
        assert len(lessons) == done + 1 - lag
        assert torch.equal(weights_of(model.policy), before) == (not lessons)
        assert not lag or torch.equal(weights_of(model.actor), before)
    assert all(map(torch.equal, lessons[-1], rollouts[-1 - lag]))
    stage.trainer.catch_up()
    assert len(lessons) == 3
    assert all(map(torch.equal, lessons[-1], rollouts[-1]))


@pytest.mark.slow
def test_an_error_in_an_overlapped_update_stops_the_round(tmp_path):
    stage = stage_of(tmp_path, threads=2, kind="ppo", ppo={"overlap": True})
    stage.play_round(0.0)
    stage.trainer.model.vf_coef = float("inf")
    with pytest.raises(InputError, match="diverged"):
        stage.play_round(0.0)


def test_the_curriculum_follows_the_win_rate(tmp_path):
    stage = stage_of(tmp_path, 32, kind="curriculum", arenas=["box", "atrium"], pace=0.1)
    assert set(seated(stage)) == {("box", "bot:1")}

    def end(times, arena, outcome):
        for number in range(times):
            stage.on_episode_end(
                number % 32, {"arena": arena, "opponents": ("bot:1",), "outcome": outcome}
            )

    end(100, "box", 0.5)
    end(34, "box", 1.0)  # the win rate is then 1 - 0.98**34, a little under one half
    assert (stage.state["open"], stage.state["skills"]) == (1, pytest.approx([2.7, 1]))
    end(166, "box", 1.0)
    assert set(seated(stage)) == {("box", "bot:5"), ("atrium", "bot:1")}
    assert sum(arena == "atrium" for arena, _ in seated(stage)) > 16
    end(20, "box", 0.0)
    assert stage.state["skills"] == pytest.approx([4, 1])


def test_a_curriculum_can_run_from_skill_0_to_10(tmp_path):
    stage = stage_of(tmp_path, 4, kind="curriculum", first_skill=0, last_skill=10, pace=1.0)
    for outcome, skill in ((0.0, 0), (1.0, 10)):
        for _ in range(30):
            stage.on_episode_end(
                0, {"arena": seated(stage)[0][0], "opponents": ("bot:0",), "outcome": outcome}
            )
        assert stage.state["skills"] == [skill]


def test_self_play_mixes_bots_with_a_few_past_selves(tmp_path):
    crowd = {"id": "BrainWorks/FreeForAll-v0", "skill": [1, 1]}
    stage = stage_of(tmp_path, 16, crowd, kind="self-play", snapshots=4, rivals=2, pace=0.0)
    for share in (0.0, 0.3, 0.4, 0.55, 0.8, 0.9, 0.9, 0.9):
        stage.play_round(share)
    pool, rivals = stage.state["pool"], stage.state["rivals"]
    assert (len(set(pool)), len(rivals), rivals[-1]) == (4, 2, pool[-1])
    met = {name for _, *names in seated(stage) for name in names}
    assert met == {"bot:1", *(str(tmp_path / name) for name in rivals)}


@pytest.mark.slow
@pytest.mark.parametrize("actions", ["multidiscrete", "continuous", "discrete"])
def test_train_leaves_a_run_that_plays_and_is_never_overwritten(run, tmp_path, actions):
    (tmp_path / "tiny.toml").write_text(ONE_STAGE.format(actions=actions), encoding="utf-8")
    folder = tmp_path / "[bold]run"
    status, out, _ = run("train", "tiny.toml", "--minutes", 0.02, "--out", folder, "--threads", 1)
    assert (status, "bot:5" in out, "Equivalent skill on atrium: " in out) == (0, True, True)
    manifest = runs.read_manifest(folder)
    assert (manifest["format"], [row["skill"] for row in manifest["results"][:5]]) == (
        1,
        [1, 2, 3, 4, 5],
    )
    steps = PPO.load(folder / "model.zip").num_timesteps
    assert provenance(folder) == (steps, 3 * steps, False)
    assert any(path.stat().st_size for path in (folder / "tensorboard").iterdir())
    interface = resolve_agent(str(folder / manifest["checkpoints"][0]["file"])).interface
    assert (interface.actions, interface.ticks_per_step) == (actions, 3)
    assert not interface.observation_options.memory
    words = "match", folder.name, folder / "model.zip", "--matches", 1, "--time-limit", 2
    assert "[bold]run" in run(*words)[1]
    before = (folder / "model.zip").read_bytes()
    assert run("train", "tiny.toml", "--out", folder)[0] == 2
    assert (folder / "model.zip").read_bytes() == before


@pytest.mark.slow
@posix
def test_after_kill_9_a_run_carries_on_with_its_optimiser_curriculum_and_pool(run, tmp_path):
    (tmp_path / "chain.toml").write_text(CHAIN)
    folder = tmp_path / "runs" / "chain-1"

    def is_well_on():
        manifest = runs.read_manifest(folder) if (folder / "run.json").exists() else {}
        return manifest.get("seconds", 0) > 5 and manifest["stages_done"] == 2

    with trainer(tmp_path, "chain.toml", "--minutes", "0.2", "--seed", "4") as process:
        try:
            wait_for(process, is_well_on)
            process.send_signal(signal.SIGSTOP)
            assert "Another process" in run("train", "--resume", folder)[2]
        finally:
            process.kill()
    killed, begun = PPO.load(folder / "model.zip"), []
    assert "--seed 4" in run("train", "--resume", "--out", folder, "--seed", 5)[2]
    assert "another recipe" in run("train", "ppo", "--resume", "--out", folder)[2]

    class Watched(STAGES["self-play"]):
        def play_round(self, share):
            if not begun:
                optimizer = self.trainer.model.policy.optimizer
                state = json.loads(json.dumps(self.state))
                begun.extend([share, state, optimizer.state_dict()["state"][0]["left"].clone()])
            super().play_round(share)

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(STAGES, "self-play", Watched)
        assert run("train", "chain.toml", "--resume", "--out", folder, "--threads", 1)[0] == 0
    share, state, basis = begun
    assert (share > 0.2, state) == (True, killed.journal["state"])
    assert (len(state["pool"]) > 1, state["skills"] != [5]) == (True, True)
    assert basis.equal(killed.policy.optimizer.state_dict()["state"][0]["left"])
    manifest = runs.read_manifest(folder)
    assert (manifest["stages_done"], manifest["demonstrations"]) == (3, True)
    assert manifest["steps"] > killed.num_timesteps
    assert all((folder / name).stat().st_size > 1000 for name in ("curve.png", "video.mp4"))
    weights = (folder / "weights.safetensors").read_bytes()
    assert run("train", "--resume", folder)[0] == 0
    assert (folder / "weights.safetensors").read_bytes() == weights


@pytest.mark.slow
@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_sigterm_keeps_the_model(tmp_path, number):
    (tmp_path / "tiny.toml").write_text(ONE_STAGE.format(actions="discrete"), encoding="utf-8")
    logs = tmp_path / "runs" / "tiny-1" / "tensorboard"
    with trainer(tmp_path, "tiny.toml", "--minutes", "600") as process:
        try:
            wait_for(process, lambda: sum(p.stat().st_size for p in logs.glob("*")) > 2000)
            process.send_signal(number)
            assert process.wait(120) == 130
        finally:
            process.kill()
    assert resolve_agent(str(logs.parent)).interface.actions == "discrete"
    assert runs.read_manifest(logs.parent)["steps"] > 0


@pytest.mark.slow
def test_a_run_that_stopped_in_its_benchmark_finishes_where_it_has_been_moved(run, monkeypatch):
    text = ONE_STAGE.format(actions="discrete").replace("none", "quick")
    Path("tiny.toml").write_text(text.replace("matches = 2", "matches = 0"), encoding="utf-8")
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 0.1)
    monkeypatch.setattr("brainworks.agents.benchmark.protocol.ARENAS", FEW_ARENAS)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("brainworks.agents.benchmark.folder.Folder.keep", interrupt)
        assert run("train", "tiny.toml", "--minutes", 0.01, "--out", "a", "--threads", 1)[0] == 130
        assert run("train", "--resume", "a", "--threads", 1)[0] == 130
    Path("a").rename("b")
    assert run("train", "--resume", "b", "--threads", 1)[0] == 0
    assert runs.read_manifest(Path("b"))["benchmark"].keys() == {"seen", "held_out"}
    assert provenance("b/model.zip") == provenance("b")
    Path("b/model.zip").unlink()
    assert "has lost its model.zip" in run("train", "--resume", "b")[2]


def edited_run(folder, edit):
    shutil.copytree(DATA / "format-1" / "run", folder)
    manifest = runs.read_manifest(folder)
    edit(manifest)
    runs.write_manifest(folder, manifest)
    return folder


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda own: own.pop("seed"), "seed: this key is required"),
        (lambda own: own.update(seed="7"), "seed: Input should be"),
        (lambda own: own.update(recipe=None), "recipe: Input should be"),
        (lambda own: own["recipe"].update(minuts=3), "Did you mean 'minutes'"),
        (lambda own: own["recipe"]["stage"][0].pop("kind"), "needs a kind"),
        (lambda own: own["recipe"]["env"].update(skil=1), "Did you mean 'skill'"),
        (lambda own: own.update(results=[{"skill": 1}]), "results #1 matches"),
        (lambda own: own.update(equivalent_skill="high"), "equivalent_skill"),
        (lambda own: own.update(benchmark={"seen": 2}), "benchmark held_out"),
    ],
)
def test_a_mistake_in_an_edited_manifest_is_named(run, tmp_path, edit, message):
    status, _, err = run("train", "--resume", edited_run(tmp_path / "run", edit))
    assert (status, err.count("\n"), "run.json" in err, message in err) == (2, 1, True, True), err


def test_an_edited_count_of_steps_is_not_passed_on(tmp_path):
    folder = edited_run(tmp_path / "run", lambda own: own.update(steps="many"))
    (folder / "weights.safetensors").unlink()
    with pytest.raises(InputError, match=r"run\.json: steps must be a whole number"):
        provenance(folder)


@pytest.mark.slow
def test_a_run_resumes_as_its_edited_manifest_says_and_restores_its_figures(run, tmp_path):
    def edit(manifest):
        manifest["recipe"]["env"]["ticks_per_step"] = 4
        manifest["recipe"]["evaluation"]["matches"] = 1
        manifest["recipe"]["env"]["time_limit"] = 5
        manifest.update(curve=[{}], checkpoints=None, results=[], note="mine")

    folder = edited_run(tmp_path / "run", edit)
    assert run("train", "--resume", folder, "--threads", 1)[0] == 0
    manifest = runs.read_manifest(folder)
    assert (len(manifest["results"]), manifest["note"]) == (5, "mine")
    assert resolve_agent(str(folder)).interface.ticks_per_step == 4
    more = {"arenas": ["box", "atrium"]}
    other = edited_run(tmp_path / "other", lambda own: own["recipe"]["stage"][2].update(more))
    assert "began with 1 groups of arenas" in run("train", "--resume", other)[2]


def test_a_run_that_diverges_says_so_before_it_spoils_the_weights(tmp_path):
    model = stage_of(tmp_path, kind="ppo").trainer.model
    with pytest.raises(InputError, match="diverged"):
        model.optimizer_step(next(model.policy.parameters()).sum() * np.nan)
    assert np.isfinite(model.policy.parameters_to_vector()).all()


@pytest.mark.slow
def test_a_full_disk_loses_no_earlier_checkpoint(run, tmp_path, monkeypatch):
    (tmp_path / "chain.toml").write_text(CHAIN)
    folder, sync = tmp_path / "run", os.fsync

    def fill_up(file):
        if len(list(folder.glob("checkpoints/*.safetensors"))) >= 3:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        sync(file)

    monkeypatch.setattr(os, "fsync", fill_up)
    status, _, err = run("train", "chain.toml", "--minutes", 0.05, "--out", folder, "--threads", 1)
    assert (status, "No space left" in err, list(folder.glob("**/*.partial"))) == (2, True, [])
    monkeypatch.setattr(os, "fsync", sync)
    monkeypatch.setattr(results, "finish", lambda *_: {})
    assert PPO.load(folder / "model.zip").num_timesteps > 0
    assert run("train", "--resume", folder, "--threads", 1)[0] == 0


def test_the_single_file_ppo_leaves_an_agent_and_overwrites_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["cleanrl_ppo", "--steps", "1"])
    cleanrl_ppo.main()
    pair = resolve_agent("brainworks.train.cleanrl_ppo:Player"), resolve_agent("bot:1")
    played = play_matches(pair, load_arena("box"), 2, time_limit=5)
    assert (played.errors, played.stats["shots"][:, 0].sum() > 0) == ((), True)
    with pytest.raises(SystemExit):
        cleanrl_ppo.main()


def test_the_single_file_ppos_advantages_are_those_of_a_worked_example(monkeypatch):
    """Every value is 2 and every reward 1. The episode is cut after the second of three steps."""
    torch, cuts = cleanrl_ppo.torch, iter([False, True, False])
    monkeypatch.setattr(cleanrl_ppo, "NUM_STEPS", 3)
    seen, final = np.zeros((1, 334), np.float32), np.empty(1, object)
    final[0], network = seen[0], cleanrl_ppo.Network().requires_grad_(False)
    network.critic.weight.zero_(), network.critic.bias.fill_(2.0)

    def step(actions):
        return seen, np.ones(1), np.array([False]), np.array([next(cuts)]), {"final_obs": final}

    rollout, _, _ = cleanrl_ppo.collect(SimpleNamespace(step=step), network, torch.as_tensor(seen))
    delta = 1 + 0.96 * 2 - 2
    assert rollout[3].tolist() == pytest.approx([delta * (1 + 0.96 * 0.8), delta, delta])
