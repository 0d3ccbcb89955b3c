from mljudge.problem import Mistake, Parameter, Verdict

MISTAKES = [
    Mistake(
        "every-pair",
        "You likely compare each token with every earlier one. "
        "Keep running sums over the keys and values instead.",
        {
            "_ in range(repeats)": "turn in range(repeats)",
            "numerator = ": "keys, values = np.tile(phi_k, (turn, 1)), np.tile(v, (turn, 1))\n"
            "        numerator = phi_q @ keys.swapaxes(2, 3) @ values + ",
            "s + s_step": "s",
        },
        verdict=Verdict.TLE,
    ),
    Mistake(
        "no-normaliser",
        "Your output matches the numerator alone. Divide it by the sum of the weights.",
        {" / denominator[..., None]": ""},
        on_plain={"1 / (start + earlier * total)": "1"},
    ),
    Mistake(
        "sees-the-future",
        "Your output matches sums over all tokens. Token i may use only tokens 0 to i.",
        {"phi_q, s)": "phi_q, s[:, :, -1:])", "phi_q, z)": "phi_q, z[:, :, -1:])"},
    ),
    Mistake(
        "normaliser-sees-the-future",
        "Your output matches a denominator that sums over all tokens. It is a running sum too.",
        {"phi_q, z)": "phi_q, z[:, :, -1:])"},
    ),
    Mistake(
        "sums-restart",
        "Your output matches starting the sums again at each repeat. The repeats form one text.",
        {"s + s_step, z + z_step": "s, z"},
    ),
    Mistake(
        "epsilon-added",
        "Your output matches adding {value} to the denominator. Add nothing.",
        {"denominator[..., None]": "(denominator[..., None] + VALUE)"},
        parameter=Parameter(1e-6, 1e-14, 1e-2),
    ),
]
