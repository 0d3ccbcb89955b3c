from mljudge.problem import Mistake

ORDER = "The order is input, forget, candidate, output."

MISTAKES = [
    Mistake(
        "forget-gate-first",
        f"Your output matches taking the forget gate from the first block. {ORDER}",
        {"i, f, g, o =": "f, i, g, o ="},
    ),
    Mistake(
        "candidate-last",
        f"Your output matches taking the candidate from the last block. {ORDER}",
        {"i, f, g, o =": "i, f, o, g ="},
    ),
    Mistake(
        "no-cell-tanh",
        "Your output matches h = o·c. The hidden state is o·tanh(c).",
        {"np.tanh(c)": "c"},
        on_plain={"math.tanh(new)": "new"},
    ),
    Mistake(
        "old-cell-shown",
        "Your hidden state matches using the previous cell state. Update the cell first.",
        {"np.tanh(c)": "np.tanh(cells[-1] if cells else c0)"},
    ),
    Mistake(
        "sigmoid-candidate",
        "Your output matches a sigmoid on the candidate. Only the gates use it; the candidate "
        "uses tanh.",
        {"np.tanh(g)": "sigmoid(g)"},
    ),
    Mistake(
        "initial-states-ignored",
        "Your output matches starting from zeros. Start from the given h0 and c0.",
        {"= h0, c0, [], []": "= 0 * h0, 0 * c0, [], []"},
    ),
]
