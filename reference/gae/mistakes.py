from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "carried-across-episodes",
        "Your output matches adding the next advantage after an episode has ended. Cut it there.",
        {" * going_on[:, t]": ""},
    ),
    Mistake(
        "terminal-value-kept",
        "Your output matches adding the next state's value after an episode has ended. Leave it "
        "out.",
        {" * going_on *": " *"},
    ),
    Mistake(
        "last-value-ignored",
        "Your output matches taking the value after the last step as 0. Use the one given.",
        {"    going_on =": "    values[:, n] = 0\n    going_on ="},
        on_plain={"row = list(worth)": "row, worth[n] = [*worth[:n], 0.0], 0.0"},
    ),
    Mistake(
        "decay-without-discount",
        "Your output matches weighting the next advantage by λ alone. Use γ times λ.",
        {"gamma * lam": "lam"},
    ),
    Mistake(
        "returns-from-next-value",
        "Your returns match adding the next state's value. Add the value of the step's own state.",
        {"advantages + values[:, :n]": "advantages + values[:, 1:]"},
    ),
]

EQUIVALENT = {"solve: advantages = delta": "Nothing reads delta after the copy."}
