"""What a bot has learned of fights in general, which is what resource prediction runs on."""

from typing import Final

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.bots.combat.accuracy import History, overall_form
from brainworks.bots.items.resources import Outlook, rank_weapons
from brainworks.core.jit.kernels import kernel
from brainworks.senses.percept import Percept
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.ruleset import Ruleset, rules_of

# Every bot starts as if it had already fought this much.
PRIOR_DAMAGE: Final = 400.0
PRIOR_LIVES: Final = 2.0
PRIOR_CONTACT: Final = 40.0  # s
UNDER_FIRE_MS: Final = 500  # after a hit; the shooter must be able to see the bot


@kernel
def in_contact(percept: Percept) -> bool:
    sees_one = percept.enemy_count > 0 and percept.enemies[0].in_sight
    return sees_one or percept.time - percept.hurt_at < UNDER_FIRE_MS


@kernel
def form_outlook(outlook: Outlook, history: History, percept: Percept, contact: float) -> None:
    """`contact` is the seconds so far for which the bot has been in contact with an enemy."""
    tally, dealt = percept.tally, 0
    for weapon in range(WEAPON_COUNT):
        dealt += tally.damage_dealt[weapon]
    outlook.damage_per_kill = (PRIOR_DAMAGE + dealt) / (PRIOR_LIVES + tally.frags)
    outlook.damage_per_death = (PRIOR_DAMAGE + tally.damage_taken) / (PRIOR_LIVES + tally.deaths)
    outlook.damage_taken = (PRIOR_DAMAGE + tally.damage_taken) / (PRIOR_CONTACT + contact)
    outlook.opponents = percept.opponents
    expect_weapons(outlook, history, rules_of(percept))


@kernel
def expect_weapons(outlook: Outlook, history: History, rules: Ruleset) -> None:
    for weapon in range(WEAPON_COUNT):
        form = overall_form(history, rules, weapon)
        outlook.damage[weapon] = form.hit_rate * form.damage * WEAPONS[weapon].pellets
        outlook.interval[weapon] = rules.weapons[weapon].reload / 1000.0 / form.share
    rank_weapons(outlook)
