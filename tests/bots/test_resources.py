"""Resource prediction, against worked examples and a slow simulation in small steps."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainworks import InputError
from brainworks.arena.kinds import KIND_NAMES, ROCKET
from brainworks.bots.combat.accuracy import History
from brainworks.bots.forecast import forecast
from brainworks.bots.items import resources
from brainworks.bots.items.experience import expect_weapons, form_outlook
from brainworks.core.jit.records import new
from brainworks.senses.percept import Percept
from brainworks.sim.ruleset import STANDARD_RULESET

WEAPONS = {"rocket_launcher": (50, 0.8), "railgun": (60, 1.5), "machinegun": (2, 0.1)}
WEAPONS["gauntlet"] = (0, 1)


def test_the_essays_example():
    ammo = {"rocket_launcher": 10, "railgun": 10}
    result = forecast(
        20, armor=100, ammo=ammo, powerups={"quad": 15}, weapons=WEAPONS, damage_taken=5
    )
    assert result.score == pytest.approx(12.2)
    assert [segment.weapon for segment in result.segments] == [
        "rocket_launcher",
        "railgun",
        "railgun",
    ]
    figures = [(s.start, s.end, s.damage) for s in result.segments]
    assert figures == [pytest.approx(row) for row in [(0, 8, 1500), (8, 15, 840), (15, 20, 200)]]
    assert result.segments[-1][-2:] == pytest.approx((66, 34))
    assert result.ammo == pytest.approx({"rocket_launcher": 0, "railgun": 2})


def test_a_predicted_death_stops_the_points_and_costs_one_over_the_opponents():
    result = forecast(20, health=125, ammo={"machinegun": 200}, weapons=WEAPONS, opponents=3)
    assert [s.end for s in result.segments] == pytest.approx([2.273, 12.273], abs=1e-3)
    assert (result.score, result.seconds) == pytest.approx((0.894, 20), abs=1e-3)


def test_no_wound_costs_more_than_death():
    result = forecast(30, health=200, armor=200, weapons=WEAPONS, damage_per_death=100)
    assert result.segments[-1].health > 0
    assert result.score == -1


def test_powerups():
    result = forecast(
        20,
        health=60,
        ammo={"rocket_launcher": 20},
        powerups={"battle_suit": 4, "haste": 5, "regeneration": 10},
        weapons=WEAPONS,
        encounter_rate=0.5,
        damage_taken=20,
    )
    course = [(3.478, 100), (4, 100.78), (4.157, 100), (5, 100), (10, 100), (18.5, 15)]
    assert [(s.end, s.health) for s in result.segments] == [
        pytest.approx(c, abs=5e-3) for c in course
    ]
    assert (result.score, result.ammo["rocket_launcher"]) == pytest.approx((2.9, 7.5))


def in_small_steps(seconds, health, armor, rockets, quad, regeneration, suit, rate, taken):
    step, dealt, bullets = 0.002, 0.0, 30.0
    for index in range(round(seconds / step)):
        now = (index + 0.5) * step
        hurt = taken * rate * step * (0.35 if now < suit else 1)
        absorbed = min(armor, 0.66 * hurt)
        armor -= absorbed + step * (armor > 100)
        if now < regeneration:
            health = min(200, health + step * (15 if health < 100 else 5) - (hurt - absorbed))
        else:
            health -= hurt - absorbed + step * (health > 100)
        if health <= 0:
            return dealt, 0.0
        if rockets > 0:
            rockets -= rate * step / 0.8
            dealt += rate * step / 0.8 * 50 * (3 if now < quad else 1)
        elif bullets > 0:
            bullets -= rate * step / 0.1
            dealt += rate * step / 0.1 * 2 * (3 if now < quad else 1)
    return dealt, health


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.tuples(
        *(st.integers(*ends) for ends in [(1, 25), (1, 200), (0, 200), (0, 12)]),
        *[st.integers(0, 20)] * 3,
        st.floats(0.05, 1),
        st.floats(0, 40),
    )
)
def test_segments_equal_a_simulation_in_small_steps(case):
    seconds, health, armor, rockets, quad, regeneration, suit, rate, taken = case
    result = forecast(
        seconds,
        health=health,
        armor=armor,
        ammo={"rocket_launcher": rockets, "machinegun": 30},
        powerups={"quad": quad, "regeneration": regeneration, "battle_suit": suit},
        weapons=WEAPONS,
        encounter_rate=rate,
        damage_taken=taken,
    )
    dealt = sum(segment.damage for segment in result.segments)
    assert (dealt, result.segments[-1].health) == pytest.approx(in_small_steps(*case), abs=1.0)


@pytest.mark.parametrize(("before", "after"), [(3, 10), (12, 13)])
def test_a_launcher_tops_rockets_up(before, after):
    state = new(resources.Resources, health=100)
    state.ammo[ROCKET] = before
    assert resources.acquire(state, ROCKET, 10, False)
    assert state.ammo[ROCKET] == after


def test_armour_beyond_what_health_can_use_is_worth_nothing():
    state = new(resources.Resources, health=30, armor=60)
    assert resources.acquire(state, KIND_NAMES.index("red_armor"), 100, False)
    assert state.armor == 160
    for armor in (60, 160):
        assert resources.effective_health(30, armor) == pytest.approx(88.2, abs=0.05)


def test_a_new_bots_weapon_priority():
    outlook = new(resources.Outlook)
    expect_weapons(outlook, new(History), STANDARD_RULESET[0])
    rates = [1.1, 13.8, 28.0, 29.8, 44.4, 31.6, 27.9, 37.3, 111]
    assert outlook.damage / outlook.interval == pytest.approx(rates, rel=0.01)
    assert outlook.priority.tolist() == [8, 4, 7, 5, 3, 2, 6, 1, 0]


def test_damage_figures_are_learned():
    percept, outlook = new(Percept, opponents=2), new(resources.Outlook)
    form_outlook(outlook, new(History), percept, 0.0)
    assert (outlook.damage_per_kill, outlook.damage_per_death, outlook.damage_taken) == (
        200,
        200,
        10,
    )
    tally = percept.tally
    tally.damage_dealt[:2], tally.frags, tally.damage_taken, tally.deaths = 400, 8, 1100, 3
    form_outlook(outlook, new(History), percept, 10.0)
    assert (outlook.damage_per_kill, outlook.damage_per_death, outlook.damage_taken) == (
        120,
        300,
        30,
    )


@pytest.mark.parametrize(
    "arguments",
    [{"health": 0}, {"ammo": {"rocket": 1}}, {"weapons": {"bfg": 3}}, {"encounter_rate": 2}],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        forecast(10, **arguments)
