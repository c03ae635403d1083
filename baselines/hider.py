"""A control: brainworks benchmark baselines.hider:Hider, beside examples.hunter:Hunter"""

import math

from brainworks.agents import Action
from examples.hunter import Hunter

TRIES = 200  # places that it considers
REACH = 400  # u beyond the items, within which it considers them
THERE = 0.3  # s from a place


class Hider(Hunter):
    """While it leads, it makes for a place far from every item, and crouches there.

    It fights back when it is found, and then takes another place.
    """

    def __init__(self):
        super().__init__()
        self.hideouts = None

    def find_hideouts(self, percept):
        items = [item.origin for item in percept.items]
        places = [
            (x + self.random.uniform(-REACH, REACH), y + self.random.uniform(-REACH, REACH), z)
            for x, y, z in self.random.choices(items, k=TRIES)
        ]
        places = [place for place in places if percept.route_to(place)]
        return sorted(places, key=lambda place: -min(math.dist(place, item) for item in items))[:8]

    def act(self, percept):
        me, fighting = percept.me, percept.enemies and percept.enemies[0].in_sight
        if percept.lead <= 0 or fighting:
            if fighting and self.hideouts and math.hypot(*me.velocity) < 1:
                self.hideouts.append(self.hideouts.pop(0))
            return super().act(percept)
        self.hideouts = self.hideouts or self.find_hideouts(percept)
        route = self.hideouts and percept.route_to(self.hideouts[0])
        if not route or route.seconds < THERE:
            return Action(yaw=15, pitch=-me.pitch, crouch=True)
        turn, jump = percept.turn_to(route.waypoint)[0], route.jump and me.on_ground
        return Action(*percept.keys_to(route.waypoint), turn, -me.pitch, jump=jump)
