"""Brings the beliefs up to date: from deaths, sightings, sounds, hit beeps and missing items."""

import math
from typing import Final

from brainworks.arena import kinds
from brainworks.arena.kinds import KINDS, QUAD, WEAPON_COUNT
from brainworks.bots.belief import kit
from brainworks.bots.belief.state import EnemyBelief
from brainworks.bots.belief.whereabouts import expect_respawn, pin, spread
from brainworks.bots.combat.enemy_choice import carries
from brainworks.bots.items.timing import infer_from_missing, infer_from_sound
from brainworks.bots.mind import NO_ENEMY, Bot, rng_key, run_speed, uses, weapon_of
from brainworks.core import rng
from brainworks.core.clock import DT, LONG_AGO, TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import Vec3, distance, load
from brainworks.senses.percept import MAX_SOUNDS, UNKNOWN, Enemy, Sound, is_teammate
from brainworks.sim import events
from brainworks.sim.ruleset import rules_of

SPREAD_TICKS: Final = 4  # between moves of a lone enemy's guesses; a crowd's take turns
FRESH_MS: Final = 200  # for which news pins an enemy down
CORPSE_MS: Final = 1000  # news as recent as this tells where it died
GLOW_MS: Final = 3000  # that a quad in sight is taken to have left, at least
SLACK: Final = 256.0  # u between a sound and its maker's last place
OWN_PICKUP: Final = 96.0  # u


@kernel
def update_beliefs(bot: Bot) -> None:
    beliefs, percept = bot.mind.beliefs, bot.percept
    if not beliefs.started or beliefs.deaths_noted != percept.death_count:
        _note_deaths(bot)
    for enemy in percept.enemies[: percept.enemy_count]:
        _note_enemy(bot, enemy)
    _note_hits(bot)
    if uses(bot, bot.mind.traits.belief):
        first = max(beliefs.sounds_noted, percept.sound_count - MAX_SOUNDS)
        for count in range(first, percept.sound_count):
            _note_sound(bot, percept.sounds[count % MAX_SOUNDS])
        _note_items(bot)
    beliefs.sounds_noted = percept.sound_count
    turn = (percept.time // TICK_MS + percept.key % SPREAD_TICKS) % max(
        SPREAD_TICKS, percept.opponents
    )
    if turn < percept.opponents:
        _pass_time(bot, beliefs.enemies[turn])


@kernel
def _slot_of(bot: Bot, who: int) -> int:
    percept = bot.percept
    return who % percept.opponents if percept.in_team else who - (who > percept.seat)


@kernel
def _note_deaths(bot: Bot) -> None:
    beliefs, percept = bot.mind.beliefs, bot.percept
    if not beliefs.started:
        kit.note_spawn_kit(beliefs.spawn_kit, percept.me, percept.time)
        beliefs.damage_noted = _damage_dealt(bot)
    for who in range(max(widen(percept.players), 2)):
        belief = beliefs.enemies[min(_slot_of(bot, who), percept.opponents - 1)]
        if (
            who == percept.seat
            or is_teammate(percept, who)
            or (beliefs.started and belief.deaths == percept.deaths[who])
        ):
            continue
        belief.deaths, belief.count = percept.deaths[who], 0
        belief.alive_at = (
            percept.time + (rules_of(percept).respawn_delay + TICK_MS) * beliefs.started
        )
        kit.reset_kit(belief, beliefs.spawn_kit)
        if uses(bot, bot.mind.traits.belief):
            knows_corpse = beliefs.started and percept.time - belief.news_at < CORPSE_MS
            expect_respawn(bot, belief, knows_corpse, rng.mix(rng_key(percept, rng.BELIEF), who))
        belief.news_at = percept.time if beliefs.started else LONG_AGO
        bot.mind.pickup_plan.review_at = bot.mind.fight.review_at = 0
    beliefs.started, beliefs.deaths_noted = True, percept.death_count


@kernel
def _note_enemy(bot: Bot, enemy: Enemy) -> None:
    beliefs, focus = bot.mind.beliefs, bot.mind.focus
    named = enemy.who != UNKNOWN
    slot = (
        _slot_of(bot, widen(enemy.who))
        if named
        else _suspect(bot, load(enemy.origin), widen(enemy.tag))
    )
    belief = beliefs.enemies[slot]
    belief.tag = enemy.tag
    if focus.quarry != NO_ENEMY and bot.percept.enemies[focus.quarry].tag == enemy.tag:
        beliefs.rival = slot
    if enemy.noticed_at <= belief.news_at:
        return
    pin(bot, belief, load(enemy.origin), load(enemy.velocity), widen(enemy.noticed_at))
    if enemy.in_sight:
        kit.note_weapon(belief, widen(enemy.weapon))
        glow = max(belief.quad_until, bot.percept.time + GLOW_MS)
        belief.quad_until = glow if carries(enemy, QUAD) else 0


@kernel
def _suspect(bot: Bot, place: Vec3, tag: int) -> int:
    """Return the enemy that could most easily have made a noise."""
    best, least, now = 0, math.inf, bot.percept.time
    for slot in range(bot.percept.opponents):
        belief = bot.mind.beliefs.enemies[slot]
        leeway = SLACK + run_speed(bot) * (now - belief.news_at) / 1000.0
        strain = distance(place, load(belief.place)) / leeway + (now < belief.alive_at)
        if tag != 0 and belief.tag == tag:
            return slot
        if strain < least:
            best, least = slot, strain
    return best


@kernel
def _damage_dealt(bot: Bot) -> int:
    dealt = 0
    for weapon in range(WEAPON_COUNT):
        dealt += bot.percept.tally.damage_dealt[weapon]
    return dealt


@kernel
def _note_hits(bot: Bot) -> None:
    beliefs, percept = bot.mind.beliefs, bot.percept
    if percept.beeped_at == percept.time:
        rival, dealt = beliefs.enemies[beliefs.rival], _damage_dealt(bot)
        if rival.alive_at <= percept.time:
            kit.note_damage(rival, 1.0 * (dealt - beliefs.damage_noted))
        beliefs.damage_noted = dealt


@kernel
def _note_sound(bot: Bot, sound: Sound) -> None:
    belief, what = bot.mind.beliefs.enemies[_suspect(bot, load(sound.origin), 0)], widen(sound.what)
    if sound.kind == events.PICKUP:
        infer_from_sound(bot, sound)
    if sound.made_at < belief.alive_at - TICK_MS:  # it was of its last life
        return
    if sound.kind == events.PICKUP:
        kit.credit_item(belief, what, 1.0, widen(sound.made_at))
    elif sound.kind == events.PAIN:
        kit.note_cry(belief, what)
    elif sound.kind == events.FIRE:
        kit.note_weapon(belief, what)
        belief.ready_at = sound.made_at + weapon_of(bot, what).reload
    elif sound.kind == events.WEAPON_CHANGE:
        kit.note_weapon(belief, what)
        belief.ready_at = 0


@kernel
def _note_items(bot: Bot) -> None:
    """A missing item, or a powerup that is announced, is with one of the enemies."""
    percept, entities, beliefs = bot.percept, bot.level.entities, bot.mind.beliefs
    rival, chance = beliefs.enemies[beliefs.rival], 1.0 / percept.opponents
    if percept.missed_at == percept.time:
        taken_at, kind = infer_from_missing(bot), widen(entities.items[percept.missed_item].kind)
        if taken_at > rival.alive_at and KINDS[kind].family != kinds.POWERUP:
            kit.credit_item(rival, kind, chance, taken_at)
    if percept.pickup_noticed_at == percept.time:
        for index in bot.survey.majors[: bot.survey.major_count]:
            item = entities.items[index]
            own = distance(load(item.origin), load(percept.me.body.origin)) < OWN_PICKUP
            if percept.items[index].fresh and KINDS[item.kind].family == kinds.POWERUP and not own:
                kit.credit_item(rival, widen(item.kind), chance, percept.time)


@kernel
def _pass_time(bot: Bot, belief: EnemyBelief) -> None:
    percept, traits = bot.percept, bot.mind.traits
    age = percept.time - belief.news_at
    if age < FRESH_MS:
        return
    seconds = DT * max(SPREAD_TICKS, percept.opponents) * (percept.time >= belief.alive_at)
    kit.pass_unseen_time(belief, seconds, 1.0 * traits.tuning.unseen_armor)
    if uses(bot, traits.belief):
        spread(bot, belief, rng_key(percept, rng.BELIEF))
    elif belief.count > 1 or age > 1000.0 * traits.senses.memory:
        belief.count = 0
