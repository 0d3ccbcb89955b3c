from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "one-step-only",
        "Your weight gradients match the last step alone. Every step uses the weights, so add up "
        "what all of them contribute.",
        {"deltas.insert(0, delta)": "deltas.insert(0, [0.0] * len(b) if deltas else delta)"},
        of="plain",
    ),
    Mistake(
        "jacobian-transposed",
        "Your output matches sending the gradient back through wh. Going backward uses its "
        "transpose.",
        {"backward = transpose(wh)": "backward = wh"},
        of="plain",
    ),
    Mistake(
        "no-tanh-slope",
        "Your output matches leaving out the slope of tanh. Multiply by 1 − h² at each step.",
        {"g * (1 - value * value)": "g"},
        of="plain",
    ),
    Mistake(
        "tanh-twice",
        "Your output matches the slope 1 − tanh(h)². The state has already been through tanh, so "
        "the slope is 1 − h².",
        {"value * value": "math.tanh(value) ** 2"},
        of="plain",
    ),
    Mistake(
        "new-state-in-gradient",
        "Your gradient for wh matches pairing each step with its new state. The matrix multiplies "
        "the previous state.",
        {"h[:-1]": "h[1:]"},
        of="plain",
    ),
    Mistake(
        "gradients-overwritten",
        "Your weight gradients match the first step alone, as if each step overwrote them. Add "
        "up what all the steps contribute.",
        {"deltas = np.array(dz[::-1])": "deltas = np.array(dz[::-1])\n    deltas[1:] = 0"},
    ),
]
