"""The senses' stage, and the only door between the World and a player."""

from typing import Final

from brainworks.arena.level import Levels, level_at
from brainworks.core import rng
from brainworks.core.clock import LONG_AGO
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.prefetch import next_world, prefetch
from brainworks.core.jit.records import Array, bytes_between, copy_record, size_of
from brainworks.senses import feedback
from brainworks.senses.awareness import Awareness, Observer, Track, forget, publish_enemies
from brainworks.senses.gaze import gaze_of
from brainworks.senses.hearing import hear
from brainworks.senses.item_beliefs import assume_start, check_items, notice_item_event, scan_drops
from brainworks.senses.mover_beliefs import scan_movers
from brainworks.senses.percept import Percept, prefetch_percept
from brainworks.senses.scanning import scan_enemies, scan_missiles
from brainworks.senses.sounds import note_sound, publish_sounds
from brainworks.sim import events
from brainworks.sim.command import Command
from brainworks.sim.events import Event
from brainworks.sim.status import NOBODY
from brainworks.sim.world import Game, Player, World

AWARENESS_BYTES: Final = bytes_between(Awareness, "acuity", "tracks") + size_of(Track)  # a duel's


@entry_point
def perceive_worlds(
    world_ids: Array[int],
    worlds: Array[World],
    players: Array[Array[Player]],
    commands: Array[Array[Command]],
    awareness: Array[Array[Awareness]],
    percepts: Array[Array[Percept]],
    levels: Levels,
) -> None:
    for order, index in enumerate(world_ids):
        ahead = next_world(world_ids, order)
        for seat in range(len(percepts[ahead])):
            prefetch(awareness[ahead][seat], AWARENESS_BYTES)
            prefetch_percept(percepts[ahead][seat])
        world = worlds[index]
        count, level = (
            world.rules.player_count,
            level_at(levels, world.rules.arena, world.placement),
        )
        game = Game(world, players[index][:count], commands[index][:count], level)
        for seat in range(count):
            if not percepts[index][seat].over:
                gaze = gaze_of(game.players[seat].status.body)
                perceive(game, Observer(seat, gaze, awareness[index][seat], percepts[index][seat]))


@kernel
def perceive(game: Game, observer: Observer) -> None:
    if not observer.awareness.started:
        _wake(game, observer)
    _read_scoreboard(game, observer)
    scan_enemies(game, observer)
    for event in game.world.events[: game.world.event_count]:
        _notice(game, observer, event)
    copy_record(observer.percept.me, game.players[observer.seat].status)
    scan_missiles(game, observer)
    scan_movers(game, observer)
    check_items(game, observer)
    scan_drops(game, observer)
    feedback.assume_healing(observer)
    forget(observer.awareness, game.world.time)
    publish_enemies(observer)
    publish_sounds(observer)
    feedback.tally_aim(observer)
    feedback.tally_armed_time(observer.percept)


@kernel
def _wake(game: Game, observer: Observer) -> None:
    rules, percept = game.world.rules, observer.percept
    observer.awareness.started = True
    for who in range(len(game.players)):
        observer.awareness.health_guesses[who] = game.players[who].loadout.health
    percept.arena, percept.opponents = rules.arena, max(1, len(game.players) - 1)
    # Not the key behind the senses' own errors, which a player could then subtract.
    percept.key = rng.mix(rng.player_key(rules.seed, observer.seat), -2)
    percept.hurt_at = percept.beeped_at = percept.teleported_at = LONG_AGO
    percept.pickup_noticed_at = percept.missed_at = LONG_AGO
    percept.seat, percept.alone = observer.seat, len(game.players) == 1
    copy_record(percept.placement, game.level.entities.placement)
    assume_start(percept, game.level.entities)


@kernel
def _read_scoreboard(game: Game, observer: Observer) -> None:
    world, percept = game.world, observer.percept
    percept.time, percept.time_left = world.time, world.rules.time_limit - world.time
    percept.over = world.over
    percept.score = game.players[observer.seat].score
    rival = 1 if observer.seat == 0 else 0
    percept.best_rival_score = game.players[rival].score if rival < len(game.players) else 0
    for who in range(len(game.players)):
        percept.scores[who] = game.players[who].score
        if who != observer.seat:
            percept.best_rival_score = max(percept.best_rival_score, percept.scores[who])


@kernel
def _notice(game: Game, observer: Observer, event: Event) -> None:
    if event.kind == events.PICKUP or event.kind == events.ITEM_RESPAWN:
        notice_item_event(game, observer, event)
    if event.kind == events.DAMAGE:
        feedback.notice_damage(game, observer, event)
    elif event.kind == events.DEATH:
        feedback.notice_death(game, observer, event)
    elif event.actor == observer.seat:
        feedback.notice_own_deed(observer.percept, event)
    elif event.actor != NOBODY and not game.players[event.actor].status.body.dead:
        heard = hear(game, observer, event)
        if heard:
            note_sound(game, observer, event)
        if heard and event.kind == events.PAIN:
            feedback.notice_pain(observer, event)
