"""The fast learner against Stable-Baselines3's own, and the optimiser against worked problems."""

import copy
import re

import gymnasium as gym
import numpy as np
import pytest
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize
from support.paths import ROOT

from brainworks.agents.network.policies import ChosenInputs
from brainworks.envs.sb3 import make_vec_env
from brainworks.train.models import FastPPO, SharedPolicy, Soap

WORLDS, STEPS = 6, 64
CHOSEN = {"fields": [0, 3, 4, 56, 63], "gains": [1.0, 2.0, 2.0, 1.0, 4.0]}
RELU = {"net_arch": [16, 16], "activation_fn": torch.nn.ReLU}
POLICIES = {
    "shared": (SharedPolicy, {"net_arch": [16, 16]}),
    "tanh": ("MlpPolicy", {}),
    "relu": ("MlpPolicy", RELU),
    "chosen": (
        "MlpPolicy",
        RELU | {"features_extractor_class": ChosenInputs, "features_extractor_kwargs": CHOSEN},
    ),
}


def model_of(kind, name="shared", wrap=lambda env: env, **arguments):
    """Its episodes are so short that some are cut and some terminate."""
    options = {"arena": "box", "reward": "shaped", "time_limit": 6, "episode_seconds": 4}
    env = wrap(make_vec_env("BrainWorks/Duel-v0", WORLDS, **options))
    policy, network = POLICIES[name]
    usual = {"n_steps": STEPS, "batch_size": WORLDS * STEPS, "n_epochs": 4, "ent_coef": 0.01}
    arguments = usual | {"seed": 3, "device": "cpu", "learning_rate": 0.01} | arguments
    return kind(policy, env, policy_kwargs=copy.deepcopy(network), **arguments)


@pytest.mark.parametrize("name", POLICIES)
def test_on_the_same_actions_it_takes_the_stock_learners_steps(name):
    fast, stock = model_of(FastPPO, name), model_of(PPO, name)
    for model in (fast, stock):  # Adam would magnify the rounding of gradients that are near zero
        model.policy.optimizer = torch.optim.SGD(model.policy.parameters(), 1.0)
        model.lr_schedule = lambda _: 0.2
    first = fast.policy.parameters_to_vector()
    fast.learn(WORLDS * STEPS)
    played = iter(torch.as_tensor(fast.rollout_buffer.actions))

    def replay(seen):
        actions = next(played)
        return actions, *stock.policy.evaluate_actions(seen, actions)[:2]

    stock.policy.forward = replay
    stock.learn(WORLDS * STEPS)
    assert fast.is_fast
    for part in ("log_probs", "values", "advantages", "returns"):
        ours = stock.rollout_buffer.swap_and_flatten(getattr(fast.rollout_buffer, part))
        np.testing.assert_allclose(ours, getattr(stock.rollout_buffer, part), atol=2e-4)
    seen = torch.as_tensor(stock.rollout_buffer.observations)
    assert stock.policy.extract_features(seen).equal(fast.features.transpose(0, 1).flatten(0, 1))
    episodes = [[(one["r"], one["l"]) for one in m.ep_info_buffer] for m in (fast, stock)]
    assert episodes[0] == episodes[1] != []
    moved = [model.policy.parameters_to_vector() - first for model in (fast, stock)]
    assert np.abs(moved[1]).max() > 0.01
    np.testing.assert_allclose(*moved, atol=1e-4)
    for figure in ("clip_fraction", "entropy_loss", "value_loss"):
        ours, theirs = (model.logger.name_to_value[f"train/{figure}"] for model in (fast, stock))
        assert ours == pytest.approx(theirs, abs=3e-3)


def test_under_a_wrapper_it_is_the_stock_learner():
    models = [model_of(kind, "relu", VecNormalize).learn(1) for kind in (FastPPO, PPO)]
    assert not models[0].is_fast
    assert np.array_equal(*(model.policy.parameters_to_vector() for model in models))


def test_its_file_is_a_stock_model_that_learns_on(tmp_path):
    model_of(FastPPO, "relu").learn(1).save(tmp_path / "model")
    model = PPO.load(tmp_path / "model", make_vec_env("BrainWorks/Duel-v0", WORLDS), "cpu")
    assert not hasattr(model, "features")
    assert model.learn(1, reset_num_timesteps=False).num_timesteps == 2 * WORLDS * STEPS


def test_an_anchor_holds_the_policy_near():
    def strayed(weight):
        model = model_of(FastPPO, learning_rate=3e-3, n_epochs=10)
        model.anchor, model.anchor_weight = copy.deepcopy(model.policy), weight
        seen = torch.as_tensor(model.learn(3 * WORLDS * STEPS)._last_obs)
        parts = (one.get_distribution(seen).distribution for one in (model.anchor, model.policy))
        return sum(map(torch.distributions.kl_divergence, *parts)).mean().item()

    assert strayed(5.0) < 0.2 * strayed(0.0)


def fitted(kind, steps):
    """Return the final loss on least squares whose inputs are strongly correlated."""
    torch.manual_seed(0)
    turn = torch.linalg.qr(torch.randn(12, 12)).Q
    inputs = torch.randn(256, 12) * torch.logspace(0, -2, 12) @ turn
    layer, targets = torch.nn.Linear(12, 4), inputs @ torch.randn(12, 4)
    optimizer = kind(layer.parameters(), lr=0.05)
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = 0.05 * (1 - step / steps)
        optimizer.zero_grad()
        loss = (layer(inputs) - targets).square().mean()
        loss.backward()
        optimizer.step()
    return loss.item()


def test_soap_undoes_correlations_that_slow_adam():
    assert fitted(Soap, 300) < 0.3 * fitted(torch.optim.Adam, 300)


def test_for_a_vector_soap_is_adam():
    pair = [torch.nn.Parameter(torch.arange(4.0)) for _ in range(2)]
    kinds = Soap, torch.optim.Adam
    for weights, kind in zip(pair, kinds, strict=True):
        optimizer = kind([weights], lr=0.1, betas=(0.9, 0.99))
        for _ in range(20):
            optimizer.zero_grad()
            (weights - 1.5).pow(4).sum().backward()
            optimizer.step()
    assert pair[0].tolist() == pytest.approx(pair[1].tolist(), abs=1e-5)


# All that we use of Stable-Baselines3's private parts. Read their code again before raising its
# upper bound in pyproject.toml.
PRIVATE_NAMES = {
    "PPO": "_current_progress_remaining _excluded_save_params _last_episode_starts _last_obs "
    "_last_original_obs _n_updates _setup_learn _setup_model _update_info_buffer "
    "_update_learning_rate",
    "policy": "_build _get_constructor_parameters",
    "VecEnv": "_options _reset_options _reset_seeds _seeds",
}


def test_the_librarys_private_names_that_we_use_exist_and_are_all_listed():
    model = PPO("MlpPolicy", make_vec_env("BrainWorks/Duel-v0"), device="cpu")
    owners = {
        "PPO": model,
        "policy": model.policy,
        "VecEnv": DummyVecEnv([lambda: gym.make("BrainWorks/Duel-v0")]),
    }
    files = [*(ROOT / "train").rglob("*.py"), ROOT / "envs/sb3.py", ROOT / "agents/checkpoint.py"]
    source = "".join(p.read_text("utf-8") for p in [*files, ROOT / "agents/network/policies.py"])
    words = set(re.findall(r'(?:\.|def |")(_[a-z]\w+)', source))
    used = {key: words & set(dir(owner)) for key, owner in owners.items()}
    assert used == {key: set(names.split()) for key, names in PRIVATE_NAMES.items()}
