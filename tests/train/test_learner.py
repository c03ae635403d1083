"""The fast learner against Stable-Baselines3's own, and the optimiser against worked problems."""

import copy
import re

import gymnasium as gym
import numpy as np
import pytest
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback, CheckpointCallback
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize
from support.paths import ROOT

from brainworks.agents.network.policies import ChosenInputs, SharedNetwork
from brainworks.envs.sb3 import make_vec_env
from brainworks.train.models import FastPPO, SharedPolicy, Soap
from brainworks.train.ppo.inference import make_inference_fn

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


class Sharpened(ActorCriticPolicy):
    def _get_action_dist_from_latent(self, latent_pi):
        return self.action_dist.proba_distribution(action_logits=100 * self.action_net(latent_pi))


class Optimistic(ActorCriticPolicy):
    def predict_values(self, obs):
        return super().predict_values(obs) + 1


class Doubled(ActorCriticPolicy):
    def extract_features(self, obs, features_extractor=None):
        return 2 * super().extract_features(obs, features_extractor)


class Noisy(FlattenExtractor):
    def forward(self, observations):
        return torch.nn.functional.dropout(observations, 0.5, self.training)


def hooked(policy):
    policy.action_net.register_forward_hook(lambda module, given, logits: 100 * logits)


def patched(policy):
    policy.action_dist.entropy = lambda: None


@pytest.mark.parametrize(
    ("policy", "network", "alter"),
    [
        (Sharpened, {}, id),
        (Optimistic, {}, id),
        (Doubled, {}, id),
        ("MlpPolicy", {"features_extractor_class": Noisy}, id),
        ("MlpPolicy", RELU, hooked),
        ("MlpPolicy", RELU, patched),
    ],
)
def test_with_a_policy_that_has_ways_of_its_own_it_is_the_stock_learner(
    policy, network, alter, monkeypatch
):
    monkeypatch.setitem(POLICIES, "own", (policy, network))
    weights = []
    for kind in (FastPPO, PPO):
        model = model_of(kind, "own", n_steps=4, batch_size=24)
        alter(model.policy)
        weights.append(model.learn(1).policy.parameters_to_vector())
    assert np.array_equal(*weights)


def with_tied_biases(policy):
    policy.mlp_extractor["hidden0"].bias = policy.mlp_extractor["scene"].bias


def with_a_spare_layer(policy):
    policy.mlp_extractor["spare"] = torch.nn.Linear(2, 2)


def with_other_widths(policy):
    policy.mlp_extractor = SharedNetwork([24, 16, 16])


@pytest.mark.parametrize("alter", [with_tied_biases, with_a_spare_layer, with_other_widths])
def test_an_altered_shared_network_is_played_and_differentiated_by_torch(alter):
    model = model_of(FastPPO, n_steps=4, batch_size=24)
    alter(model.policy)
    seen = model.env.reset()
    expected = model.policy.predict_values(torch.as_tensor(seen)).detach().flatten()
    np.testing.assert_allclose(make_inference_fn(model.policy)(seen).values, expected, atol=1e-5)
    model.learn(1)
    assert model.policy.mlp_extractor["scene"].weight.grad.any()


def test_a_part_that_is_replaced_later_is_played_too():
    model = model_of(FastPPO, "relu")
    model.policy.mlp_extractor.value_net[1] = torch.nn.Tanh()
    seen = model.env.reset()
    expected = model.policy.predict_values(torch.as_tensor(seen)).detach().flatten()
    np.testing.assert_allclose(make_inference_fn(model.policy)(seen).values, expected, atol=1e-5)


def test_a_subclass_that_trains_in_its_own_way_finds_the_observations():
    class Own(FastPPO):
        def train(self):
            self.rows = len(next(self.rollout_buffer.get()).observations)

    assert model_of(Own, "relu").learn(1).rows == WORLDS * STEPS


class Meddler(BaseCallback):
    """Notes all that it is shown, and changes the rewards and the stored observations."""

    def _on_training_start(self):
        self.shown = []

    def _on_step(self):
        names = "obs_tensor actions clipped_actions values log_probs new_obs rewards dones"
        own = {name: copy.deepcopy(self.locals[name]) for name in names.split()}
        self.shown.append(own | {"at": [self.locals["n_steps"], self.model.rollout_buffer.pos]})
        self.shown[-1]["scores"] = [info["score"] for info in self.locals["infos"]]
        self.locals["rewards"] += 0.1
        return True

    def _on_rollout_end(self):
        self.locals["rollout_buffer"].observations *= 0.5


@pytest.mark.parametrize("name", ["shared", "relu"])
def test_a_callback_sees_and_changes_what_it_would_in_the_stock_learner(name):
    fast, stock = model_of(FastPPO, name, n_epochs=2), model_of(PPO, name, n_epochs=2)
    for model in (fast, stock):
        model.policy.optimizer = torch.optim.SGD(model.policy.parameters(), 1.0)
    fast.learn(1, ours := Meddler())
    played = iter(torch.as_tensor(step["actions"]) for step in ours.shown)

    def replay(seen):
        actions = next(played)
        return actions, *stock.policy.evaluate_actions(seen, actions)[:2]

    stock.policy.forward = replay
    stock.learn(1, theirs := Meddler())
    assert fast.is_fast
    assert set(theirs.locals) - set(ours.locals) <= {
        "idx",
        "done",
        "terminal_obs",
        "terminal_value",
    }
    for own, expected in zip(ours.shown, theirs.shown, strict=True):
        for key, value in expected.items():
            assert (type(own[key]), np.shape(own[key])) == (type(value), np.shape(value))
            np.testing.assert_allclose(own[key], value, atol=2e-4)
    np.testing.assert_allclose(*(m.policy.parameters_to_vector() for m in (fast, stock)), atol=1e-5)
    assert fast.logger.name_to_value == pytest.approx(stock.logger.name_to_value, abs=3e-3)


def test_with_no_callback_that_could_read_them_no_observations_are_kept(tmp_path):
    model = model_of(FastPPO, "relu").learn(1, [CheckpointCallback(10**6, tmp_path)])
    assert len(model.rollout_buffer.observations) == 0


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
    "PPO": "_current_progress_remaining _excluded_save_params _init_callback "
    "_last_episode_starts _last_obs "
    "_last_original_obs _n_updates _setup_learn _setup_model _update_info_buffer "
    "_update_learning_rate",
    "policy": "_build _build_mlp_extractor _get_constructor_parameters _backward_hooks "
    "_backward_pre_hooks _forward_hooks _forward_pre_hooks",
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
    files += (ROOT / "envs/batch").glob("sb3_*.py")
    source = "".join(p.read_text("utf-8") for p in [*files, ROOT / "agents/network/policies.py"])
    words = set(re.findall(r'(?:\.|def |")(_[a-z]\w+)', source))
    used = {key: words & set(dir(owner)) for key, owner in owners.items()}
    assert used == {key: set(names.split()) for key, names in PRIVATE_NAMES.items()}
