"""Aim, and nothing else: brainworks benchmark examples.aimbot:Aimbot"""

from brainworks.agents import Action, Script


class Aimbot(Script):
    """It stands where it spawned, turns until it sees someone, and shoots."""

    ticks_per_step = 1

    def act(self, percept):
        if not percept.enemies:
            return Action(yaw=20, pitch=-percept.me.pitch)
        enemy = percept.enemies[0]
        # The wrist trails a moving point, so aim where the enemy will be.
        ahead = [at + 0.1 * speed for at, speed in zip(enemy.target, enemy.velocity, strict=True)]
        yaw, pitch = percept.turn_to(ahead if enemy.in_sight else enemy.target)
        return Action(yaw=yaw, pitch=pitch, fire=enemy.in_sight)
