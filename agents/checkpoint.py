"""Stable-Baselines3 models as agents. Loading a `.zip` runs any code that is in it."""

import contextlib
import functools
import io
import pickle
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

import numpy as np
from gymnasium.spaces import MultiDiscrete

from brainworks.core.errors import USER_CODE_ERRORS, InputError, needs_extra
from brainworks.core.io.files import atomic_write, reading
from brainworks.core.system.imports import search_working_folder
from brainworks.engine.workers import Indices
from brainworks.envs.policies.base import PolicyAgent, PolicyContext
from brainworks.envs.spaces.forms import observation_space, shapes_of
from brainworks.envs.spaces.interface import STAMP, AgentInterface
from brainworks.envs.spaces.parts import CAMERA
from brainworks.envs.spaces.training import RECORD, SHARED_NEEDS_RAW, TrainingRecord
from brainworks.envs.spaces.v0.layout import FIELDS

with needs_extra("train"):
    import torch
    from stable_baselines3.common.base_class import BaseAlgorithm
    from stable_baselines3.common.policies import ActorCriticPolicy, BasePolicy
    from stable_baselines3.common.save_util import load_from_zip_file
    from stable_baselines3.common.vec_env import VecNormalize

UNREAD: Final = "Could not deserialize object"  # how the library's warning begins
REMEDY: Final = (
    "A match repeats no wrapper but VecNormalize, so it would play badly. "
    "Do the wrapper's work in a batched policy, and name that as module:callable."
)

Normaliser = Callable[[Any], Any]


def save_checkpoint(model: BaseAlgorithm, path: Path) -> None:
    packed = io.BytesIO()  # torch would turn a full disk's OSError into a RuntimeError
    model.save(packed)
    with atomic_write(path) as file:
        file.write(packed.getbuffer())


def load_checkpoint(name: str, path: Path) -> PolicyAgent:
    """Actions are sampled, as they are in training."""
    policy, interface, normaliser = load_policy(path)
    return PolicyAgent(name, interface, functools.partial(ModelSampler, policy, normaliser))


def load_policy(path: Path) -> tuple[BasePolicy, AgentInterface, Normaliser | None]:
    """Load any algorithm's policy, or say why it cannot be played as it was trained."""
    with contextlib.redirect_stdout(sys.stderr):  # it may import the user's modules
        policy, data = _read_model(path)
    interface = _interface(path, data)
    record = TrainingRecord(**data[RECORD]) if RECORD in data else _guess_record(data, interface)
    if record.obstacle:
        raise InputError(f"{path} was trained under {record.obstacle}. {REMEDY}")
    interface = _fit_to_spaces(path, data, interface)
    if not hasattr(data["observation_space"], STAMP):
        warnings.warn(f"{path} names no env options, so it plays with the defaults.", stacklevel=2)
    if not record.normalised:
        return policy, interface, None
    if getattr(policy, "needs_raw_observations", False):
        warnings.warn(f"{path} was trained under VecNormalize. {SHARED_NEEDS_RAW}", stacklevel=2)
    return policy, interface, _normaliser(path, shapes_of(data["observation_space"]))


def _read_model(path: Path) -> tuple[BasePolicy, dict[str, Any]]:
    with reading(path):
        if not path.is_file():
            raise InputError(f"There is no model at {path}.")
        path.open("rb").close()
    search_working_folder()  # for a policy or features extractor of the user's own
    try:
        # Of what it cannot unpickle, the library only warns. That may be a part we do not need.
        with warnings.catch_warnings(record=True) as unread:
            warnings.filterwarnings("always", UNREAD)
            saved, weights, _ = load_from_zip_file(path, device="cpu")
        data: dict[str, Any] = saved or {}
        spaces = data["observation_space"], data["action_space"]
        kind, settings, state = data["policy_class"], data["policy_kwargs"], weights["policy"]
    except ImportError as error:
        where = "Install it, or run this in the folder that holds it"
        raise InputError(f"{path} needs a module of its own: {error}. {where}.") from None
    except USER_CODE_ERRORS as error:  # a damaged archive can fail anywhere
        for text in (str(warning.message) for warning in unread):
            if isinstance(error, KeyError) and text.startswith(f"{UNREAD} {error.args[0]}."):
                cause = text.rpartition("Exception: ")[2]
                raise InputError(f"{path} needs code that has changed: {cause}") from None
        raise InputError(f"{path} is not a Stable-Baselines3 model: {error!r}") from None
    try:
        extra = {"use_sde": True} if data.get("use_sde") else {}
        policy = kind(*spaces, lambda _: 0.0, **settings | extra)
        policy.load_state_dict(state)
        policy.set_training_mode(False)
    except USER_CODE_ERRORS as error:  # it may be the user's code
        raise InputError(f"Cannot rebuild the policy of {path}: {error!r:.400}") from None
    return policy, data


def _guess_record(data: dict[str, Any], interface: AgentInterface) -> TrainingRecord:
    """For a model that has no record, go by its space and by the last observations that it kept."""
    space, ours = data["observation_space"], observation_space(interface)
    shown, original = data.get("_last_obs"), data.get("_last_original_obs")
    if space.shape != ours.shape:
        return TrainingRecord(False)  # it is refused for its shape
    if not (interface.is_plain_vector or interface.parts == (CAMERA,)) or interface.is_dict:
        return TrainingRecord(False)  # only a model that never learned has no record of these
    raw = shown if original is None else original
    if raw is not None and not _are_raw(raw, interface):
        return TrainingRecord(False, "a wrapper that changes the observations")
    if raw is None and space != ours:
        return TrainingRecord(False, f"a wrapper that changes the observations, to {space}")
    if shown is None:  # it was loaded and saved again. Off-policy models always keep the original.
        return TrainingRecord(original is not None and "buffer_size" not in data)
    return TrainingRecord(not _are_raw(shown, interface))


def _are_raw(observations: Any, interface: AgentInterface) -> bool:
    """Scaled or shifted ones may still be within bounds, but their flags are no longer 0 or 1."""
    if interface.camera:
        return bool(observations.dtype == np.uint8)
    flags = observations[:, FIELDS["me.alive"]]
    return bool(np.abs(observations).max() <= 1 and np.isin(flags, (0, 1)).all())


class ModelSampler:
    """It has its own random draws, so that an opponent does not disturb a learner's."""

    def __init__(self, policy: BasePolicy, normaliser: Normaliser | None, seed: int) -> None:
        self._policy, self._normaliser = policy, normaliser
        self._rng_state = torch.Generator().manual_seed(seed).get_state()
        self._memory: list[Any] = []  # of a recurrent policy: each part is [layers, worlds, width]

    def __call__(self, context: PolicyContext) -> Any:
        worlds = len(context.view.all_worlds)
        return self.sample(context.observations(), context.world_ids, worlds, context.fresh)

    def sample(
        self, observations: Any, rows: Indices, total: int, fresh: Any, deterministic: bool = False
    ) -> Any:
        """Act for some of the `total` rows that it keeps a memory of."""
        observations = self._normaliser(observations) if self._normaliser else observations
        if self._memory and self._memory[0].shape[1] != total:
            self._memory = []
        recalled = tuple(part[:, rows] for part in self._memory) or None
        others = torch.get_rng_state()
        torch.set_rng_state(self._rng_state)
        try:
            actions, memory = _model_actions(
                self._policy, observations, recalled, fresh, deterministic
            )
        finally:
            self._rng_state = torch.get_rng_state()
            torch.set_rng_state(others)
        if memory and not self._memory:
            self._memory = [np.zeros((len(m), total, m.shape[2]), m.dtype) for m in memory]
        for part, new in zip(self._memory, memory or (), strict=True):
            part[:, rows] = new
        return actions


def _model_actions(
    policy: Any, observations: Any, memory: Any, fresh: Any, deterministic: bool
) -> tuple[Any, Any]:
    """For the commonest policy, make the library's draws without its costly distributions."""
    usual = type(policy) is ActorCriticPolicy and isinstance(policy.action_space, MultiDiscrete)
    if deterministic or not usual or isinstance(observations, dict) or observations.ndim > 2:
        return policy.predict(observations, memory, fresh, deterministic)  # type: ignore[no-any-return]
    with torch.no_grad():
        features = policy.pi_features_extractor(
            torch.as_tensor(observations, device=policy.device).float()
        )
        logits = policy.action_net(policy.mlp_extractor.forward_actor(features))
        parts = logits.split(policy.action_space.nvec.tolist(), dim=1)
        drawn = [torch.multinomial(part.softmax(dim=1), 1, True) for part in parts]
        return torch.cat(drawn, dim=1).cpu().numpy(), None


@contextlib.contextmanager
def noting_outputs(policy: BasePolicy, outputs: dict[str, Any]) -> Iterator[None]:
    """Meanwhile, enter the output of each of the policy's layers under its name."""

    def note(name: str, layer: torch.nn.Module, inputs: Any, output: Any) -> None:
        output = output[0][-1] if isinstance(layer, torch.nn.RNNBase) else output
        if isinstance(output, torch.Tensor):
            outputs[name] = output.detach().cpu().numpy().copy()

    with contextlib.ExitStack() as hooks:
        for name, layer in policy.named_modules():
            if not list(layer.children()):
                hooks.enter_context(layer.register_forward_hook(functools.partial(note, name)))
        yield


def statistics_file(path: Path) -> Path | None:
    """Return the `VecNormalize` file beside a model, under any of its usual names."""
    by_callback = re.sub(r"(_\d+_steps)$", r"_vecnormalize\1", path.stem)
    names = f"{by_callback}.pkl", f"{path.stem}.pkl", "vecnormalize.pkl", "vec_normalize.pkl"
    return next((path.with_name(name) for name in names if path.with_name(name).is_file()), None)


def _normaliser(path: Path, shapes: Any) -> Normaliser:
    found = statistics_file(path)
    if found is None:
        raise InputError(
            f"{path} needs VecNormalize. Save its statistics beside it, as {path.stem}.pkl."
        )
    try:
        normaliser = pickle.loads(found.read_bytes())
    except Exception as error:  # unpickling can fail in any way
        raise InputError(f"Cannot read {found}: {error!r}") from None
    if not isinstance(normaliser, VecNormalize):
        raise InputError(f"{found} holds no VecNormalize statistics.")
    if not normaliser.norm_obs or shapes_of(normaliser.observation_space) != shapes:
        raise InputError(f"{found} holds no statistics of the observations that {path} takes.")
    # Loaded without an env, a VecNormalize cannot be pickled again. These are all that it needs.
    fields = ("norm_obs", "obs_rms", "clip_obs", "epsilon", "norm_obs_keys")
    return functools.partial(_normalise, {key: vars(normaliser).get(key) for key in fields})


def _normalise(fields: dict[str, Any], observations: Any) -> Any:
    normaliser = VecNormalize.__new__(VecNormalize)
    vars(normaliser).update(fields)
    return normaliser.normalize_obs(observations)


def _interface(path: Path, data: dict[str, Any]) -> AgentInterface:
    """Where a wrapper replaced our space and nothing was recorded, the defaults are assumed."""
    return AgentInterface.from_stamp(path, getattr(data["observation_space"], STAMP, {}))


def _fit_to_spaces(path: Path, data: dict[str, Any], stamped: AgentInterface) -> AgentInterface:
    shape, ours = shapes_of(data["observation_space"]), shapes_of(observation_space(stamped))
    turned = stamped.camera and replace(
        stamped, camera=replace(stamped.camera, channels_last=False)
    )
    if shape != ours and not (turned and shape == shapes_of(observation_space(turned))):
        raise InputError(f"{path} takes observations of shape {shape}, not {ours}.")
    for kind, actions in stamped.spaces.action_sets.items():
        if actions.space() == data["action_space"]:
            return replace(stamped, actions=kind)
    raise InputError(f"{path} acts in {data['action_space']}, which is none of our action spaces.")
