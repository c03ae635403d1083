"""A whole player in a page: brainworks benchmark examples.hunter:Hunter"""

from brainworks.agents import Action, Script

GUNS = ["lightning_gun", "railgun", "shotgun", "machinegun"]  # the best first
WORTH = {"lightning_gun": 4, "railgun": 4, "shotgun": 2, "red_armor": 4, "yellow_armor": 2}
WORTH |= {"mega_health": 4, "large_health": 1, "health": 0.5}


class Hunter(Script):
    """It runs from one good item to the next, and shoots whatever it sees on the way."""

    def __init__(self):
        self.goal, self.rethink_at = None, 0.0

    def appeal(self, percept, item):
        me, route = percept.me, percept.route_to(item.origin)
        sated = me.ammo.get(item.kind, 0) >= 10 or ("health" in item.kind and me.health >= 100)
        if route is None or item.wait > route.seconds:
            return 0.0
        return WORTH[item.kind] * (0.05 if sated else 1) / (1 + route.seconds)

    def act(self, percept):
        me = percept.me
        if percept.time >= self.rethink_at:
            items = [item for item in percept.items if item.kind in WORTH]
            self.goal = max(items, key=lambda item: self.appeal(percept, item), default=None)
            self.rethink_at = percept.time + 0.5
        route = self.goal and percept.route_to(self.goal.origin)
        forward, right = percept.keys_to(route.waypoint) if route else (1, 0)
        yaw, pitch, fire = percept.turn_to(route.waypoint)[0] if route else 20, -me.pitch, False
        if percept.enemies and percept.enemies[0].age < 2:
            enemy = percept.enemies[0]
            motion = zip(enemy.target, enemy.velocity, me.velocity, strict=True)
            yaw, pitch = percept.turn_to([at + 0.1 * (its - own) for at, its, own in motion])
            fire = enemy.in_sight and abs(yaw) < 10
        gun = next((gun for gun in GUNS if me.ammo.get(gun)), "gauntlet")
        jump = bool(route and route.jump and me.on_ground)
        return Action(forward, right, yaw, pitch, fire, jump, weapon=gun)
