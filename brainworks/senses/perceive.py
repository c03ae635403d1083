"""The senses' stage, and the only door between the World and a player."""

from typing import Final

from brainworks.arena.level import TYPICAL_ITEMS, Levels, level_at
from brainworks.core import rng
from brainworks.core.clock import LONG_AGO
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.prefetch import next_world, prefetch
from brainworks.core.jit.records import (
    Array,
    bytes_between,
    clear_record,
    copy_record,
    scratch,
    widen,
)
from brainworks.senses import feedback
from brainworks.senses.awareness import (
    Awareness,
    Blockers,
    Observer,
    Track,
    forget,
    publish_enemies,
)
from brainworks.senses.drop_beliefs import scan_drops
from brainworks.senses.gaze import gaze_of
from brainworks.senses.hearing import hear
from brainworks.senses.item_beliefs import assume_start, check_items, notice_item_event
from brainworks.senses.mover_beliefs import scan_movers
from brainworks.senses.percept import ITEM_BYTES, NEWS_BYTES, Percept, is_teammate
from brainworks.senses.roster import BLANK_ROSTER, Roster, call_roll
from brainworks.senses.scanning import scan_enemies, scan_missiles
from brainworks.senses.sounds import note_sound, publish_sounds
from brainworks.senses.team.announcements import (
    believe_at_home,
    note_flag_event,
    note_team_death,
    read_team_scores,
)
from brainworks.senses.team.flag_beliefs import scan_flags
from brainworks.senses.team.messages import note_timed_item, receive, send
from brainworks.senses.team.teammates import hear_teammate, meet_teammates, scan_teammates
from brainworks.sim import events
from brainworks.sim.command import Command
from brainworks.sim.events import Event
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import MAX_PLAYERS, NOBODY
from brainworks.sim.world import Game, Player, World

# What the senses mostly read, in bytes.
AWARENESS_BYTES: Final = bytes_between(Awareness, "acuity", "blockers")
BLOCKER_BYTES: Final = bytes_between(Blockers, "enemies", "items") + 4 * TYPICAL_ITEMS
TRACK_BYTES: Final = bytes_between(Track, "enemy", "glimpses")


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
    roster = scratch(BLANK_ROSTER[0])
    clear_record(roster)
    for index in world_ids:
        world, ahead = worlds[index], next_world(index, len(worlds))
        count, level = (
            world.rules.player_count,
            level_at(levels, world.rules.arena, world.placement),
        )
        game = Game(world, players[index][:count], commands[index][:count], level)
        call_roll(roster, game)
        for seat in range(count * rules_of(world).messages):
            copy_record(roster.messages[seat], awareness[index][seat].outbox)
        for seat in range(count):
            if not percepts[index][seat].over:
                gaze = gaze_of(game.players[seat].status.body)
                observer = Observer(seat, gaze, awareness[index][seat], percepts[index][seat])
                upcoming = awareness[index][seat + 1] if seat + 1 < count else awareness[ahead][0]
                perceive(game, roster, observer, upcoming)


@kernel
def _prefetch_tracks(awareness: Awareness) -> None:
    for index in range(awareness.track_count):
        prefetch(awareness.tracks[index], TRACK_BYTES)


@kernel
def perceive(game: Game, roster: Roster, observer: Observer, upcoming: Awareness) -> None:
    """`upcoming` is the next observer's, which is only fetched from memory meanwhile."""
    if not observer.awareness.started:
        _wake(game, observer)
    prefetch(upcoming, AWARENESS_BYTES)
    prefetch(observer.percept.items[0], ITEM_BYTES)
    prefetch(observer.percept.drops[0], NEWS_BYTES)
    _read_scoreboard(game, roster, observer)
    scan_enemies(game, roster, observer)
    for event in game.world.events[: game.world.event_count]:
        _notice(game, observer, event)
    copy_record(observer.percept.me, game.players[observer.seat].status)
    prefetch(upcoming.blockers, BLOCKER_BYTES)
    scan_missiles(game, roster, observer)
    scan_movers(game, observer)
    check_items(game, observer)
    _prefetch_tracks(upcoming)
    scan_drops(game, roster, observer)
    feedback.assume_healing(observer)
    if observer.percept.in_team:
        _follow_team(game, roster, observer)
    forget(observer.awareness, game.world.time)
    publish_enemies(observer)
    publish_sounds(observer)
    feedback.tally_aim(observer)
    feedback.tally_armed_time(observer.percept)
    if observer.percept.in_team:
        _inform_team(game, observer)


@kernel
def _follow_team(game: Game, roster: Roster, observer: Observer) -> None:
    read_team_scores(game, observer.percept)
    scan_teammates(game, observer)
    if rules_of(game.world).messages:
        receive(observer, roster.messages[:])


@kernel
def _inform_team(game: Game, observer: Observer) -> None:
    scan_flags(game, observer)
    if rules_of(game.world).messages:
        note_timed_item(observer.percept, game.level.entities)
        send(observer.percept, widen(game.commands[observer.seat].say), observer.awareness.outbox)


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
    if game.world.has_own_rules:
        percept.has_own_rules = True
        copy_record(percept.own_rules, game.world.own_rules)
    assume_start(percept, game.level.entities)
    percept.players = len(game.players)
    if rules_of(game.world).team_size > 0:
        meet_teammates(game, percept)
        for side in range(len(game.world.team_flags)):
            believe_at_home(percept, game.level.entities, side)


@kernel
def _read_scoreboard(game: Game, roster: Roster, observer: Observer) -> None:
    world, percept, score = game.world, observer.percept, roster.scores[observer.seat]
    percept.time, percept.time_left = world.time, world.rules.time_limit - world.time
    percept.over, percept.score = world.over, score
    percept.lead = score - (roster.second_score if score == roster.top_score else roster.top_score)
    for who in range(MAX_PLAYERS):
        percept.scores[who] = roster.scores[who]


@kernel
def _notice(game: Game, observer: Observer, event: Event) -> None:
    if event.kind == events.PICKUP or event.kind == events.ITEM_RESPAWN:
        notice_item_event(game, observer, event)
    if event.kind == events.DAMAGE:
        feedback.notice_damage(game, observer, event)
    elif event.kind == events.DEATH:
        feedback.notice_death(game, observer, event)
        if observer.percept.in_team:
            note_team_death(observer.percept, event)
    elif event.kind > events.DEATH:
        note_flag_event(observer.percept, game.level.entities, event)
    elif event.actor == observer.seat:
        feedback.notice_own_deed(observer.percept, event)
    elif event.actor != NOBODY and not game.players[event.actor].status.body.dead:
        _listen(game, observer, event)


@kernel
def _listen(game: Game, observer: Observer, event: Event) -> None:
    if is_teammate(observer.percept, widen(event.actor)):
        hear_teammate(game, observer, event)
    else:
        heard = hear(game, observer, event)
        if heard and not observer.awareness.ignores_sound_kinds:
            note_sound(game, observer, event)
        if heard and event.kind == events.PAIN:
            feedback.notice_pain(observer, event)
