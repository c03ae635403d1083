"""What kills and deeds with the flags are worth, and when a team match ends."""

from typing import Final

from brainworks.arena.collision.trace import line_is_clear
from brainworks.arena.modes import BLUE, CAPTURE_THE_FLAG, RED
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import Array, widen
from brainworks.core.vec import Vec3, is_within, load
from brainworks.sim.ruleset import are_teammates, rules_of, team_of
from brainworks.sim.status import CARRIED, NOBODY
from brainworks.sim.world import Game, Player, World

# A player's own points. In capture the flag they do nothing for its team.
CAPTURE_POINTS, RETURN_POINTS = 5, 1
RETURN_ASSIST, CARRIER_ASSIST = 1, 2
CARRIER_BONUS, RESCUE_BONUS, DEFENCE_BONUS = 2, 2, 1
ASSIST_MS: Final = 10_000
RESCUE_MS: Final = 8000
DEFENCE_RANGE: Final = 1000.0  # u


@kernel
def team_score(world: World, players: Array[Player], team: int) -> int:
    rules = rules_of(world)
    if rules.mode == CAPTURE_THE_FLAG:
        return widen(world.team_flags[team].captures)
    total = 0
    for seat in range(team * rules.team_size, (team + 1) * rules.team_size):
        total += players[seat].score
    return total


@kernel
def team_match_has_ended(game: Game) -> bool:
    world = game.world
    red, blue = team_score(world, game.players, RED), team_score(world, game.players, BLUE)
    if red == blue:
        return world.time >= world.rules.time_limit + rules_of(world).overtime
    return world.time >= world.rules.time_limit or 0 < world.rules.frag_limit <= max(red, blue)


@kernel
def score_death(game: Game, victim: int, killer: int) -> None:
    """The victim still holds any flag."""
    rules = rules_of(game.world)
    if killer == NOBODY or killer == victim:
        game.players[victim].score -= 1
    elif are_teammates(rules, killer, victim):
        game.players[killer].score -= 1
    else:
        bonus = _kill_bonus(game, victim, killer) if rules.mode == CAPTURE_THE_FLAG else 0
        game.players[killer].score += 1 + bonus


@kernel
def note_hit_on_carrier(game: Game, carrier: int, attacker: int) -> None:
    rules = rules_of(game.world)
    if attacker != NOBODY and team_of(rules, attacker) != team_of(rules, carrier):
        game.players[attacker].bonuses.hurt_carrier = game.world.time + RESCUE_MS


@kernel
def score_return(game: Game, seat: int) -> None:
    game.players[seat].score += RETURN_POINTS
    game.players[seat].bonuses.returned_flag = game.world.time + ASSIST_MS


@kernel
def score_capture(game: Game, seat: int) -> None:
    rules, now = rules_of(game.world), game.world.time
    game.world.team_flags[team_of(rules, seat)].captures += 1
    game.players[seat].score += CAPTURE_POINTS
    _forgive(game, 1 - team_of(rules, seat))
    for other in range(len(game.players)):
        player = game.players[other]
        if are_teammates(rules, seat, other):
            player.score += RETURN_ASSIST * (now < player.bonuses.returned_flag)
            player.score += CARRIER_ASSIST * (now < player.bonuses.killed_carrier)


@kernel
def _kill_bonus(game: Game, victim: int, killer: int) -> int:
    """Only the first that applies is paid."""
    team, now = team_of(rules_of(game.world), killer), game.world.time
    loser = game.players[victim]
    winner = game.players[killer]
    prize = game.world.team_flags[1 - team]
    if loser.status.has_flag:
        winner.bonuses.killed_carrier = now + ASSIST_MS
        _forgive(game, team)
        return CARRIER_BONUS
    if now < loser.bonuses.hurt_carrier and not winner.status.has_flag:
        loser.bonuses.hurt_carrier = 0
        return RESCUE_BONUS
    if _is_fought_near(game, load(game.level.entities.stands[team]), victim, killer):
        return DEFENCE_BONUS
    if prize.state != CARRIED or prize.carrier == killer:
        return 0
    carrier = load(game.players[prize.carrier].status.body.origin)
    return DEFENCE_BONUS * _is_fought_near(game, carrier, victim, killer)


@kernel
def _is_fought_near(game: Game, place: Vec3, victim: int, killer: int) -> bool:
    for seat in (widen(victim), widen(killer)):
        origin = load(game.players[seat].status.body.origin)
        near = is_within(origin, place, DEFENCE_RANGE)
        if near and line_is_clear(game.level.solids, origin, place):
            return True
    return False


@kernel
def _forgive(game: Game, team: int) -> None:
    """Forget which of a team have hurt the other's carrier."""
    size = rules_of(game.world).team_size
    for seat in range(team * size, (team + 1) * size):
        game.players[seat].bonuses.hurt_carrier = 0
