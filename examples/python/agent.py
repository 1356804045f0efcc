#!/usr/bin/env python3
"""A Colored Trails agent that asks for the chips it lacks and keeps its word.

    trails play --scenario co-dependent --agents "exec:python3 agent.py" fair

docs/writing-agents.md describes the messages. Print only answers: notes go to sys.stderr.
"""

import json
import sys
from collections import Counter
from functools import cache
from typing import Any

Message = dict[str, Any]
Square = tuple[int, ...]  # (x, y)
Chips = Counter[str]


class Agent:
    def __init__(self, start: Message) -> None:
        scenario = start["scenario"]
        self.seat: int = start["seat"]
        self.colors = [[scenario["colors"][c] for c in row] for row in scenario["board"]["rows"]]
        self.goal: Square = tuple(scenario["players"][self.seat]["goal"])

    def color(self, square: Square) -> str:
        return str(self.colors[square[1]][square[0]])

    def plan(self, start: Square, chips: Chips) -> list[Square]:
        """A shortest path to the goal, over the colours that it holds most of."""

        @cache
        def best(x: int, y: int) -> tuple[float, list[Square]]:
            dx, dy = self.goal[0] - x, self.goal[1] - y
            steps = [(x + dx // abs(dx), y)] if dx else []
            steps += [(x, y + dy // abs(dy))] if dy else []
            ways = [(best(*s)[0] + 0.25 ** chips[self.color(s)], [s] + best(*s)[1]) for s in steps]
            return min(ways, default=(0.0, []))

        return best(*start)[1]

    def answer(self, request: Message) -> Message:
        me, partner = (request["state"]["players"][s] for s in (self.seat, 1 - self.seat))
        chips: Chips = Counter(me["chips"])
        if request["type"] == "transfer":
            return {"send": request["agreement"]["give"] if request["agreement"] else {}}

        path = self.plan(tuple(me["position"]), chips)
        if request["type"] == "move":
            return {"to": path[0] if list(path[0]) in request["legal"] else None}

        needed = Counter(self.color(square) for square in path)
        lacking, spare = needed - chips, chips - needed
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
