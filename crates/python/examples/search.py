"""Monte Carlo tree search. It steps true states, so it knows the unseen map and the dice."""

import math
from dataclasses import dataclass, field

from undelve import State

ITERATIONS = 150
ROLLOUTS = 4
DEPTH = 25
# A win is worth less the later it comes.
DISCOUNT = 0.95
EXPLORATION = 0.3


@dataclass
class Node:
    state: State
    untried: list[str]
    children: dict[str, "Node"] = field(default_factory=dict)
    visits: int = 0
    total: float = 0.0

    def promise(self, parent: "Node") -> float:
        doubt = math.sqrt(math.log(parent.visits) / self.visits)
        return self.total / self.visits + EXPLORATION * doubt


def worth(state: State, seed: int) -> float:
    ends = [state] if state.is_over else state.rollouts(ROLLOUTS, DEPTH, seed=seed)
    return sum(DISCOUNT ** abs(it.turn - state.turn) for it in ends if it.is_won) / len(ends)


def visit(node: Node, seed: int) -> float:
    if node.untried:
        action = node.untried.pop()
        state = node.state.step(action)
        value = worth(state, seed)
        node.children[action] = Node(state, state.legal_actions(), visits=1, total=value)
    elif node.children:
        value = visit(max(node.children.values(), key=lambda it: it.promise(node)), seed)
    else:
        value = node.state.is_won
    node.visits += 1
    node.total += DISCOUNT * value
    return DISCOUNT * value


def search(state: State) -> str:
    root = Node(state, state.legal_actions())
    for iteration in range(ITERATIONS):
        visit(root, seed=state.turn * ITERATIONS + iteration)
    return max(root.children, key=lambda action: root.children[action].visits)
