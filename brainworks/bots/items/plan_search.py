"""The search for the best items to fetch on the way to a goal, by points expected a second.

It is best-first and bounded: each step extends one plan by every stop, and a bot takes one step a
tick. It knows only the stops and times that it is given.
"""

import math
from typing import Annotated, Final

from brainworks.bots.items.resources import (
    Outlook,
    PredictedSegment,
    Resources,
    acquire,
    predict,
    score,
)
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import (
    F32,
    F64,
    I16,
    I32,
    I64,
    U8,
    Array,
    Flag,
    clear_record,
    copy_record,
)
from brainworks.core.vec import Slot3
from brainworks.nav.graph import UNREACHABLE

MAX_STOPS: Final = 8
MAX_LOTS: Final = 5  # items at a stop
MAX_LENGTH: Final = 3  # stops in a plan
MAX_STEPS: Final = 5
USUAL_STEPS: Final = 3
SHORTEST_SHELF_LIFE, USUAL_SHELF_LIFE = 0.5, 2.0  # s
MAX_PLANS: Final = 2 + MAX_STEPS * MAX_STOPS
NO_STOP: Final = -1
HORIZON: Final = 20.0  # s predicted beyond the last pickup
LOOMING: Final = 8.0  # s
SETTING_OFF: Final = 1.0  # s that changing course is taken to cost
LOYALTY: Final = 0.2  # of its rate, in favour of a plan that starts as the present one does
FIRST_LEG_LOSS: Final = 0.75  # of effective health, at most
MOMENT: Final = 0.01  # s
DENIAL_PERIOD: Final = 4.0  # s; an enemy gets one chance at an item in each


class Lot:
    """An item as the search sees it."""

    amount: F64
    due: F64  # s from now
    value: F64  # points, for keeping it from the enemy
    bonus: F64  # points that prediction does not see
    respawn: F64  # s
    kind: I32
    dropped: Flag  # or gives all its rounds, as if it were


class Stop:
    cluster: I64  # or NO_CLUSTER, for a dropped item
    region: I64
    place: Slot3
    priority: F64
    contact: F64  # the encounter rate there
    risk: F64  # points lost for each second of the way there, beyond what prediction sees
    toll: F64  # points lost by going there first
    demand: F64  # the chance that an enemy comes for its items
    friendly_demand: F64  # and that a teammate does
    opens_in: F64  # s from now until what is worth waiting for is there
    from_here: F64  # s
    to_goal: F64
    to_stop: Annotated[Array[F64], MAX_STOPS]
    lot_count: I64
    lots: Annotated[Array[Lot], MAX_LOTS]


class Candidate:
    """A plan that has been tried."""

    stops: Annotated[Array[U8], MAX_LENGTH]
    extended: Flag
    length: I16
    score: F32
    clock: F32  # s
    merit: F64  # the rate, with any loyalty


class Comparison:
    """The plans that a search has tried."""

    plan_count: I64
    clusters: Annotated[Array[I32], MAX_STOPS]  # of each stop
    drop_kinds: Annotated[Array[I32], MAX_STOPS]  # of those that have no cluster
    plans: Annotated[Array[Candidate], MAX_PLANS]


class Terms:
    """How plans are weighed."""

    horizon: F64  # s predicted beyond the last pickup, at least
    stay: F64  # s more at the goal
    setting_off: F64  # s that changing course is taken to cost
    patience: F64  # s that it would wait at a stop
    by_gain: Flag  # merit counts only what a plan adds, over the time that its way takes
    overhead: F64  # s added to that time
    prize: F64  # points for reaching the goal
    steps: I64  # of the search
    shelf_life: F64  # s for which a plan holds, if nothing upsets it
    baseline: F64  # the score of fetching nothing


class Search:
    terms: Terms
    start: Resources
    shared: Resources  # after the plan that is being extended
    state: Resources  # scratch
    outlook: Outlook
    contact: F64  # here
    goal_contact: F64
    goal_time: F64  # s
    average_value: F64
    present_stop: I64  # where the bot is already going, or NO_STOP
    steps: I64
    stop_count: I64
    stops: Annotated[Array[Stop], MAX_STOPS]
    tried: Comparison
    log: Annotated[Array[PredictedSegment], 1]  # prediction needs one to write to


@kernel
def set_usual_terms(terms: Terms) -> None:
    clear_record(terms)
    terms.horizon, terms.setting_off = HORIZON, SETTING_OFF
    terms.steps, terms.shelf_life = USUAL_STEPS, USUAL_SHELF_LIFE


@kernel
def begin_search(search: Search) -> None:
    """Start from the plan of fetching nothing."""
    plan, state, terms = search.tried.plans[0], search.state, search.terms
    search.steps, search.tried.plan_count = 0, 1
    plan.length, plan.extended = 0, False
    copy_record(state, search.start)
    time = search.goal_time + terms.setting_off * (search.present_stop != NO_STOP)
    _finish(search, 0.5 * time, search.contact, max(time, terms.horizon) - 0.5 * time)
    terms.baseline = score(state, search.outlook)
    _rate(search, plan)
    if terms.by_gain:
        return
    # Other plans look further ahead. A death just beyond this one's horizon must not favour it.
    _live(search, LOOMING, search.goal_contact)
    if state.health <= 0.0:
        plan.merit = min(plan.merit, score(state, search.outlook) / state.clock)


@kernel
def seconds_to_review(search: Search) -> float:
    """Plan again sooner as the time comes to set off for an item that is on its way back."""
    seconds = search.terms.shelf_life
    for stop in search.stops[: search.stop_count]:
        for lot in stop.lots[: stop.lot_count]:
            if lot.due > stop.from_here:
                seconds = min(seconds, 0.5 * (lot.due - stop.from_here))
    return max(seconds, SHORTEST_SHELF_LIFE)


@kernel
def is_finished(search: Search) -> bool:
    return search.steps >= search.terms.steps


@kernel
def search_step(search: Search) -> None:
    """Extend the best plan that has not been extended yet."""
    index = _best(search, True)
    search.steps = search.steps + 1 if index >= 0 else MAX_STEPS
    if index < 0:
        return
    parent = search.tried.plans[index]
    parent.extended = True
    copy_record(search.state, search.start)
    for step in range(parent.length):
        _visit(search, parent, step)
    copy_record(search.shared, search.state)
    for stop in range(search.stop_count):
        if not _visits(parent, stop):
            plan = search.tried.plans[search.tried.plan_count]
            copy_record(plan, parent)
            plan.stops[plan.length] = stop
            plan.length += 1
            plan.extended = plan.length == MAX_LENGTH
            search.tried.plan_count += _try_plan(search, plan)


@kernel
def best_plan(search: Search) -> Candidate:
    return search.tried.plans[_best(search, False)]


@kernel
def _best(search: Search, open_only: bool) -> int:
    best, highest = -1, -math.inf
    for index in range(search.tried.plan_count):
        plan = search.tried.plans[index]
        better = (plan.merit > highest) & (not (open_only & plan.extended))
        best, highest = index if better else best, plan.merit if better else highest
    return best


@kernel
def _visits(plan: Candidate, stop: int) -> bool:
    found = False
    for step in range(plan.length):
        found = found or plan.stops[step] == stop
    return found


@kernel
def _try_plan(search: Search, plan: Candidate) -> bool:
    """Predict a plan from its last stop but one, and tell whether the last yields anything."""
    copy_record(search.state, search.shared)
    if not _visit(search, plan, plan.length - 1):
        return False
    stop = search.stops[plan.stops[plan.length - 1]]
    _finish(search, 0.5 * stop.to_goal, stop.contact, max(0.5 * stop.to_goal, search.terms.horizon))
    _rate(search, plan)
    return True


@kernel
def _visit(search: Search, plan: Candidate, step: int) -> bool:
    """Travel to one of a plan's stops, and tell whether anything could be taken there."""
    index = plan.stops[step]
    stop, before = search.stops[index], search.stops[plan.stops[max(step - 1, 0)]]
    time = before.to_stop[index] if step > 0 else stop.from_here + search.terms.setting_off
    contact = before.contact if step > 0 else search.contact
    if time >= UNREACHABLE:
        return False
    contact = 0.5 * (contact + stop.contact)
    _live(search, time, contact * _exposure(search, time * contact) if step == 0 else contact)
    search.state.bonus -= stop.risk * time + stop.toll * (step == 0)
    wait = stop.opens_in - search.state.clock
    if 0.0 < wait <= search.terms.patience:
        _live(search, wait + MOMENT, stop.contact)
    return _collect(search, stop)


@kernel
def _finish(search: Search, leaving: float, contact: float, arriving: float) -> None:
    """Go to the goal, for some seconds with the contact of the place left, and fight there."""
    seconds, staying = leaving + arriving, search.terms.stay > 0.0
    contact_seconds = leaving * contact + arriving * search.goal_contact * (not staying)
    _live(search, seconds, contact_seconds / max(seconds, MOMENT))
    if staying:
        _live(search, search.terms.stay, search.goal_contact)


@kernel
def _exposure(search: Search, contact_seconds: float) -> float:
    """Return the share of the usual contact to expect on the way to the first stop.

    Damage at its average rate would kill a badly hurt bot before it reached any health, so it would
    never set out. In truth it often meets nobody.
    """
    expected = search.outlook.damage_taken * contact_seconds
    return min(1.0, FIRST_LEG_LOSS * search.start.first_toughness / max(expected, 1.0))


@kernel
def _live(search: Search, seconds: float, contact: float) -> None:
    predict(search.state, search.outlook, seconds, contact, search.log[:0])


@kernel
def _collect(search: Search, stop: Stop) -> bool:
    state, taken, value, respawn = search.state, False, 0.0, 0.0
    for lot in stop.lots[: stop.lot_count]:
        if lot.due <= state.clock and acquire(state, lot.kind, lot.amount, lot.dropped):
            taken, value, respawn = True, value + lot.value, max(respawn, lot.respawn)
            state.bonus += lot.bonus
    state.bonus += denial_bonus(
        value - search.average_value, stop.demand, respawn, stop.friendly_demand
    )
    return taken


@kernel
def denial_bonus(surplus: float, contact: float, respawn: float, friendly: float = 0.0) -> float:
    """Return the points for keeping good items from enemies, less those for teammates' loss.

    `contact` and `friendly` are the chances that one of each comes for them in a period.
    """
    if surplus <= 0.0:
        return 0.0
    left = (1.0 - contact) * (1.0 - friendly)
    taken = 1.0 - left ** (math.floor(respawn / DENIAL_PERIOD) + 1)
    return float(surplus * taken * ((contact - friendly) / (1.0 - left) if friendly else 1.0))


@kernel
def _rate(search: Search, plan: Candidate) -> None:
    points, clock = score(search.state, search.outlook), search.state.clock
    plan.score, plan.clock, plan.merit = points, clock, points / clock
    terms = search.terms
    if terms.by_gain:
        way = max(0.0, clock - terms.stay) + terms.overhead
        plan.merit = (points - terms.baseline + terms.prize) / way
    if plan.length > 0 and plan.stops[0] == search.present_stop:
        plan.merit += LOYALTY * abs(plan.merit)
