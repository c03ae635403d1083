"""The part of `help()` that every environment class shares. `docs/environments.md` says more."""

import inspect
from typing import Final, TypeVar

T = TypeVar("T", bound=type)

REFERENCE: Final = """
Options:
    skill: The opponent: a number from 0 to 10, or a bot such as "bot:4-no-dodging". A free-for-all
        takes a list, with one for each opponent. Default: 3, or three of those.
    opponent: In place of `skill`: bots, agents by name (such as "champion", or a run's folder),
        Script classes, or batched policies.
    arena: A built-in name (box, atrium, corridors, tower, islands, citadel, forts, crossing),
        "random:SEED", a .toml, .bsp or .pk3 file, or a list of these to mix. Default: "atrium".
    rules: "instagib", "rockets", "arena", a .toml file, a list to mix, or a dict of `preset`,
        `loadout`, `items`, `weapons`, `respawn`, `self_damage`, `gravity`, `run_speed` and
        `air_control`. A number may be a range, [low, high], which is drawn from for each episode.
    observation: "vector" (the default), "compact", "minimal", "entities", "camera", "team", or a
        list of these for a Dict.
    actions: "multidiscrete" (the default), "simple", "fine", "continuous" or "discrete".
    ticks_per_step: For how many 50 ms ticks an action is held, from 1 to 20. Default: 2.
    reward: "score" (the default), "shaped", "combat", a dict of weights by term, or a function.
    time_limit: Seconds a match. Default: 300.
    frag_limit: A score that ends a match early. Default: none.
    episode_seconds: Truncate episodes after about so long, for training. Default: never.
    max_episode_steps: Truncate episodes at this step, as `TimeLimit` does. Default: never.
    memory, routes: False hides remembered things, or routes, from the observation.
    camera: True, or a dict of `size`, `channels`, `hud` and `channels_last`: observe a picture.
    frame_stack: How many of the latest frames an observation holds. Default: 1.
    entity_slots: The room in the entities' sets. Default: {"items": 64, "movers": 8}.
    senses: A dict that changes the agent's `reaction`, `hearing`, `sight`, `memory`, `course_lag`,
        `aim_speed`, `aim_accuracy` or `latency`, or all but the last by a bot's `skill`.
    learners: The number of learning seats in each world; not in a single env. Default: 1.
    autopilot: A bot, or any agent, that takes the seat. Actions are then ignored.
    loadout, opponent_loadout, ending: As for `brainworks.register_task`.
    privileged: True adds the truth about every player to `info`, for a critic.
    labels: True adds the truth about players, items, missiles and bots' goals, for probes.
    events: True adds what happened in the step, such as shots, pickups and deaths.
    flat_info: True makes `info` numbers only, under keys that never change, for TorchRL or Minari.
    render_mode: "rgb_array" or "human".
    render_size: A frame's width and height. Default: (640, 360).

Observation space:
    Box(-1, 1, (334,), float32): the player's own state, three enemies, three missiles, 14 items,
    and the walls and ledges around it. It holds only what the player has seen, heard or remembers.
    `brainworks.envs.layout.decode` names each value. With `camera`, it is uint8, channels first.
    "compact" is Box(-1, 1, (34,), float32): the aim, the way to what is needed, and little else.

Action space:
    MultiDiscrete([3, 3, 4, 17, 13, 2, 2, 10]), in which all zeros does nothing:
        forward: none, forward, back.        right: none, right, left.
        stance: run, jump, crouch, walk.
        yaw: none, then left and right by 0.5, 1, 2 ... 64 degrees.
        pitch: none, then down and up by 0.5, 1, 2 ... 16 degrees.
        fire: no, yes.                       use: no, yes.
        weapon: keep, then each of the nine.
    "continuous" is Box(-1, 1, (16,)), and "discrete" is Discrete(102). "fine" has analogue keys,
    and turns from 1/16 to 180 degrees. "simple" is MultiDiscrete([3, 3, 9, 6, 2]): forward, right,
    yaw, pitch and fire, with the best weapon always in hand.

Rewards:
    "score" is 1 for a `frag`, -1 for a `suicide`, and -1 divided by the number of opponents for a
    `death`. "shaped" halves the last, and adds the terms `damage_dealt`, `damage_taken`, `health`,
    `weapon`, `powerup`, `aim`, `armed` and `errand`. What a function returns is the term `task`.
    "combat" is `frag`, `suicide`, damage both ways, and the potentials `aim_gain` and `arming`.
    No preset weighs `armoring`.

Episode end:
    Terminated: the time limit or frag limit is reached, or a task's ending holds.
    Truncated: `episode_seconds` or `max_episode_steps` has cut it short.
    A death ends nothing: the player respawns by itself.

Info:
    `score`, `frags`, `deaths`, `suicides`, `reward_terms`, `arena`, `seed`, `skill`, `opponents`.
    A match's last step adds `outcome` (1 for a win, 0.5 for a draw, else 0) and `is_success`.
"""

TASKS_REFERENCE: Final = """
Tasks, each with a reward and a time limit of its own:
    BrainWorks/Aim-v0: Shoot a bot that dodges. Pays for damage and aim; 10 s.
    BrainWorks/Dodge-v0: Avoid a bot's rockets. Charges for damage taken; 20 s.
    BrainWorks/Collect-v0: Gather items as they respawn. Pays 1 for each; 60 s.
    BrainWorks/StrafeJump-v0: Race down a runway. Pays for ground gained; 10 s.
    BrainWorks/Hunt-v0: Find an enemy by its noise. Pays 1 to 2, and ends, on finding it; 20 s.
"""


SIMPLE_REFERENCE: Final = """
Its defaults, in place of those below:
    observation="compact", actions="simple", reward="combat", skill=1
"""

TEAM_REFERENCE: Final = """
Options of the team modes, beside those below:
    team_size: From 1 to 4. Default: 2.
    learners: They fill the red team, and then the blue one. Default: 1.
    teammate: Who takes red's other seats: as for `opponent`, one for all or a list. Default: 3.
    skill, opponent: Likewise, for blue's.
    friendly_fire: True lets teammates hurt each other. Default: False.
    sudden_death: A tie at the time limit goes on for at most so many seconds; True for 120. By
        default it is a draw.
    messages: False turns off the messages within a team.
    team_spirit: The share of its teammates' frags, deaths and deeds with the flags that counts
        towards a learner's reward. Default: 1.
    frag_limit: A team's score that ends a match; in capture the flag, its captures.
    arena: Capture the flag needs forts (its default), crossing, "random:SEED" or one with flags.

What differs in the team modes:
    The vector, Box(-1, 1, (511,), float32), goes on with the team's part: teammates, flags and
    stands. `TEAM_FIELDS`, in `brainworks.envs.layout`, names its values. An action,
    MultiDiscrete([3, 3, 4, 17, 13, 2, 2, 10, 8]), ends with a message: nothing, enemy,
    flag, item, attack, defend, escort or recover.
    In team deathmatch, "score" is 1 for a `frag`, and -1 for a `death`, `suicide` or `team_kill`.
    In capture the flag, it is 1 for a `capture` and -1 for one `conceded`; "shaped" adds
    `flag_taken`, `flag_lost`, `flag_returned`, `carrier_killed` and `flag_errand`.
    `info` adds `team_score`, `other_team_score` and `teammates`, and its `outcome` is the team's.
"""


def with_reference(cls: T) -> T:
    """Add the options, spaces, rewards and endings to an environment class's docstring."""
    cls.__doc__ = f"{inspect.cleandoc(cls.__doc__ or '')}\n{REFERENCE}"
    return cls


def with_task_reference(cls: T) -> T:
    return _with_preface(cls, TASKS_REFERENCE)


def with_team_reference(cls: T) -> T:
    return _with_preface(cls, TEAM_REFERENCE)


def with_simple_reference(cls: T) -> T:
    return _with_preface(cls, SIMPLE_REFERENCE)


def _with_preface(cls: T, preface: str) -> T:
    """As `with_reference`, with some text of the id's own first."""
    cls.__doc__ = f"{inspect.cleandoc(cls.__doc__ or '')}\n{preface}"
    return with_reference(cls)
