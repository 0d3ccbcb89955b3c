from random import Random

from mljudge.problem import *

SAMPLE = Case(
    "sample",
    n=2,
    m=2,
    steps=3,
    rate=0.5,
    discount=0.9,
    q0=[[0, 1], [2, 0]],
    states=[0, 1, 0],
    actions=[0, 1, 0],
    rewards=[1, 0, -1],
    next_states=[1, 0, 1],
    done=[0, 0, 1],
)


def onward(rng: Random, n: int, states: list[int]) -> list[int]:
    """Each transition ends where the next begins."""
    return [*states[1:], rng.randrange(n)]


def rarely(rng: Random, steps: int) -> list[int]:
    return [int(rng.random() < 0.2) for _ in range(steps)]


PROBLEM = Problem(
    title="Q-learning",
    topic="RL",
    order=390,
    difficulty="easy",
    builds_on=["value-iteration"],
    inputs=[
        Size("n", 1, 30, "the number of states"),
        Size("m", 1, 8, "the number of actions", typical=(2, 5)),
        Size("steps", 1, 1000, "the number of transitions", typical=(6, 30)),
        Real("rate", 0, 1, "the learning rate", typical=(0.05, 0.9)),
        Real("discount", 0, 1, "the discount factor", typical=(0.5, 0.99)),
        Reals("q0", "n, m", -100, 100, "the initial table", typical=(-3, 3)),
        Ints("states", "steps", 0, "n - 1", "the state before each transition"),
        Ints("actions", "steps", 0, "m - 1", "the action taken"),
        Reals("rewards", "steps", -100, 100, "the reward received", typical=(-5, 5)),
        Ints("next_states", "steps", 0, "n - 1", "the state reached"),
        Ints("done", "steps", 0, 1, "1 where the transition ends an episode"),
    ],
    outputs=[Reals("q", "n, m", doc="the final table")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [
                Case("one-episode", 3, next_states=onward, done=0),
                Case("episodes", 3, next_states=onward, done=rarely),
                Case("zero-start", 2, q0=0, next_states=onward, done=rarely),
                Case("unordered", 2),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-action", m=1),
                Case("self-loops", 2, next_states=lambda states: states, done=0),
                Case("same-cell", states=1, actions=1, done=rarely),
                Case("all-terminal", done=1),
                Case("only-costs", 2, q0=(-9, -1), rewards=(-5, -1), done=rarely),
                Case("no-future", discount=0),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Largest(2, next_states=onward, done=rarely)]),
    ],
)
