from mljudge.problem import Mistake

SWEEP = "v = [max(worth(s, v)) for s in states]"

MISTAKES = [
    Mistake(
        "in-place-sweep",
        "Your output matches updating the values in place. Compute a whole sweep from the old "
        "values before replacing any.",
        {SWEEP: "for s in states:\n            v[s] = max(worth(s, v))"},
        of="plain",
    ),
    Mistake(
        "tie-to-highest",
        "Your policy matches giving a tie to the highest action. The lowest wins.",
        {"min(action for": "max(action for"},
        of="plain",
    ),
    Mistake(
        "exact-ties-only",
        "Your policy matches a plain argmax. Take the lowest action within 1e-9 of the best.",
        {"<= 1e-9": "<= 0"},
        of="plain",
    ),
    Mistake(
        "policy-from-last-sweep",
        "Your policy matches the choices of the last sweep. Compute Q again from the final values.",
        {
            SWEEP: "old, v = v, [max(worth(s, v)) for s in states]",
            "greedy(worth(s, v))": "greedy(worth(s, old))",
        },
        of="plain",
    ),
    Mistake(
        "reward-discounted",
        "Your output matches discounting the immediate reward too. Only the next state's value is "
        "multiplied by γ.",
        {"reward + discount * dot(chances, v)": "discount * (reward + dot(chances, v))"},
        of="plain",
    ),
    Mistake(
        "initial-values-ignored",
        "Your output matches starting from zeros. Start from the given v0.",
        {"range(len(v0)), v0": "range(len(v0)), [0.0] * len(v0)"},
        of="plain",
    ),
]
