from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "one-step-only",
        "Your weight gradients match the last step alone. Every step uses the weights, so add up "
        "what all of them contribute.",
        {"    return dh": "    deltas[:-1] = 0\n    return dh"},
    ),
    Mistake(
        "jacobian-transposed",
        "Your output matches sending the gradient back through wh. Going backward uses its "
        "transpose.",
        {"wh.T @": "wh @"},
        on_plain={"backward = transpose(wh)": "backward = wh"},
    ),
    Mistake(
        "no-tanh-slope",
        "Your output matches leaving out the slope of tanh. Multiply by 1 − h² at each step.",
        {" * (1 - state**2)": ""},
    ),
    Mistake(
        "tanh-twice",
        "Your output matches the slope 1 − tanh(h)². The state has already been through tanh, so "
        "the slope is 1 − h².",
        {"state**2": "np.tanh(state) ** 2"},
    ),
    Mistake(
        "new-state-in-gradient",
        "Your gradient for wh matches pairing each step with its new state. The matrix multiplies "
        "the previous state.",
        {"h[:-1]": "h[1:]"},
    ),
    Mistake(
        "gradients-overwritten",
        "Your weight gradients match the first step alone, as if each step overwrote them. Add "
        "up what all the steps contribute.",
        {"deltas = np.array(dz[::-1])": "deltas = np.array(dz[::-1])\n    deltas[1:] = 0"},
    ),
]
