from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "one-scale",
        "Your output matches one scale for the whole matrix. Each row has its own.",
        {"np.abs(w).max(axis=1)": "np.full(len(w), np.abs(w).max())"},
    ),
    Mistake(
        "truncated",
        "Your codes match cutting towards 0. Round to the nearest integer.",
        {"np.rint(": "np.trunc("},
        on_plain={"round(weight": "int(weight"},
    ),
    Mistake(
        "ties-away-from-zero",
        "Your codes match rounding a tie away from 0, as C's round does. "
        "Round it to the even integer.",
        {"np.rint(w / scales[:, None])": "np.sign(w) * np.floor(abs(w) / scales[:, None] + 0.5)"},
    ),
    Mistake(
        "zero-scale",
        "Your output matches giving a channel of zeros the scale 0. Its scale is 1.",
        {"return scales,": "return largest / 127,"},
    ),
    Mistake(
        "signed-maximum",
        "Your scales match each row's greatest weight. Take the greatest absolute value.",
        {"np.abs(w).max(axis=1)": "w.max(axis=1)"},
    ),
    Mistake(
        "scaled-to-128",
        "Your scales match dividing by 128. Divide by 127, the greatest code.",
        {"largest / 127": "largest / 128", "scales[:, None])": "scales[:, None]).clip(-128, 127)"},
    ),
]

EQUIVALENT = {
    "solve: errors = np.sqrt(np.mean((restored - w) ** 2, axis=1))": "The difference is squared."
}
