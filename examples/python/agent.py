#!/usr/bin/env python3
"""A Colored Trails agent that asks for the chips it lacks and keeps its word.

    trails play --scenario co-dependent --agents "exec:python3 agent.py" fair

docs/writing-agents.md describes the messages. Print only answers: notes go to sys.stderr.
"""

import json
import sys
from collections import Counter
from typing import Any

Message = dict[str, Any]
Square = tuple[int, int]
Chips = Counter[str]


class Agent:
    def __init__(self, start: Message) -> None:
        scenario = start["scenario"]
        self.seat: int = start["seat"]
        self.colors = [[scenario["colors"][c] for c in row] for row in scenario["board"]["rows"]]
        me = scenario["players"][self.seat]
        self.goal: Square = (me["goal"][0], me["goal"][1])
        self.path = self.plan(me["start"][0], me["start"][1], Counter(me["chips"]))

    def plan(self, from_x: int, from_y: int, chips: Chips) -> list[Square]:
        """A shortest path to the goal, over the colours that it holds most of."""
        goal_x, goal_y = self.goal
        dx, dy = (1 if goal_x > from_x else -1), (1 if goal_y > from_y else -1)
        ways: dict[Square, tuple[float, list[Square]]] = {}
        for x in range(goal_x, from_x - dx, -dx):
            for y in range(goal_y, from_y - dy, -dy):
                onward = [ways[step] for step in ((x + dx, y), (x, y + dy)) if step in ways]
                price, path = min(onward) if onward else (0.0, [])
                ways[x, y] = price + 0.25 ** chips[self.colors[y][x]], [(x, y), *path]
        return ways[from_x, from_y][1][1:]

    def answer(self, request: Message) -> Message:
        if request["type"] == "transfer":
            return {"send": request["agreement"]["give"] if request["agreement"] else {}}

        players = request["state"]["players"]
        me, partner = players[self.seat], players[1 - self.seat]
        chips: Chips = Counter(me["chips"])
        needed = Counter(self.colors[y][x] for x, y in self.path)
        lacking = needed - chips
        if request["type"] == "move":
            if lacking:
                self.path = self.plan(me["position"][0], me["position"][1], chips)
            return {"to": self.path.pop(0) if list(self.path[0]) in request["legal"] else None}

        spare = chips - needed
        if request["type"] == "respond":
            give, get = Counter(request["offer"]["give"]), Counter(request["offer"]["get"])
            return {"accept": give <= spare and bool(get & lacking or get.total() >= give.total())}

        theirs: Chips = Counter(partner["chips"])
        get = lacking & theirs
        if not get:
            return {"pass": True}
        scarcest_first = sorted(spare.elements(), key=lambda color: theirs[color])
        return {"give": Counter(scarcest_first[: get.total() + 1]), "get": get}


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            agent = Agent(message)
        elif message["type"] in ("propose", "respond", "transfer", "move"):
            print(json.dumps({"id": message["id"], **agent.answer(message)}), flush=True)


if __name__ == "__main__":
    main()
