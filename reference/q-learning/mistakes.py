from mljudge.problem import Mistake

FUTURE = "max(q[next_states[t]])"

MISTAKES = [
    Mistake(
        "sarsa-target",
        "Your output matches SARSA, which uses the action taken next. Q-learning uses the best "
        "action of the next state.",
        {FUTURE: f"q[next_states[t]][actions[t + 1]] if t + 1 < len(actions) else {FUTURE}"},
        of="plain",
    ),
    Mistake(
        "terminal-ignored",
        "Your output matches adding the next state's value after an episode has ended. When done "
        "is 1, the target is the reward alone.",
        {"(1 - done[t]) * ": ""},
        of="plain",
    ),
    Mistake(
        "stale-table",
        "Your output matches taking every target from the initial table. Each transition sees the "
        "earlier updates.",
        {FUTURE: "max(q0[next_states[t]])"},
        of="plain",
    ),
    Mistake(
        "maximum-from-zero",
        "Your output matches starting the maximum at 0. A row of negative values has a negative "
        "maximum.",
        {FUTURE: "max(0.0, *q[next_states[t]])"},
        of="plain",
    ),
    Mistake(
        "old-value-not-subtracted",
        "Your output matches the step α·y. The step is α·(y − Q[s, a]).",
        {"(1 - rate) * ": ""},
        of="plain",
    ),
]
