from mljudge.problem import Mistake

ORDER = "The order is input, forget, candidate, output."

MISTAKES = [
    Mistake(
        "forget-gate-first",
        f"Your output matches taking the forget gate from the first block. {ORDER}",
        {"i, f, g, o =": "f, i, g, o ="},
        of="plain",
    ),
    Mistake(
        "candidate-last",
        f"Your output matches taking the candidate from the last block. {ORDER}",
        {"i, f, g, o =": "i, f, o, g ="},
        of="plain",
    ),
    Mistake(
        "no-cell-tanh",
        "Your output matches h = o·c. The hidden state is o·tanh(c).",
        {"math.tanh(new)": "new"},
        of="plain",
    ),
    Mistake(
        "old-cell-shown",
        "Your hidden state matches using the previous cell state. Update the cell first.",
        {"math.tanh(new)": "math.tanh(old)"},
        of="plain",
    ),
    Mistake(
        "sigmoid-candidate",
        "Your output matches a sigmoid on the candidate. Only the gates use it; the candidate "
        "uses tanh.",
        {"math.tanh(g)": "sigmoid(g)"},
        of="plain",
    ),
    Mistake(
        "initial-states-ignored",
        "Your output matches starting from zeros. Start from the given h0 and c0.",
        {"= h0, c0, [], []": "= 0 * h0, 0 * c0, [], []"},
    ),
]
