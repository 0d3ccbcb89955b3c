from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "window-too-wide",
        "Your output matches a window of one token too many. The token itself counts towards it.",
        {"window < j": "window <= j"},
        on_plain={"end - window": "end - window - 1"},
    ),
    Mistake(
        "window-too-narrow",
        "Your output matches a window of one token too few. Token i sees back to i − window + 1.",
        {"i - window": "i - max(window - 1, 1)"},
    ),
    Mistake(
        "no-window",
        "Your output matches ordinary causal attention. Hide the tokens before the window too.",
        {"(i - window < j) & ": ""},
    ),
    Mistake(
        "both-sides",
        "Your output matches a window on both sides of the token. Hide all later tokens.",
        {"(j <= i)": "(j < i + window)"},
    ),
    Mistake(
        "fixed-blocks",
        "Your output matches cutting the text into fixed blocks. The window moves with each token.",
        {"(i - window < j)": "(i // window == j // window)"},
    ),
]
