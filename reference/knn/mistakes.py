from mljudge.problem import Mistake

VOTE = "np.bincount(votes).argmax()"
SQUARED = "np.sum((queries[:, None] - x) ** 2, axis=2)"

MISTAKES = [
    Mistake(
        "vote-tie-to-nearest",
        "Your predictions match giving a tied vote to the nearest label. The smallest label wins.",
        {VOTE: "max(votes, key=list(votes).count)"},
        on_plain={"max(sorted(votes),": "max(votes,"},
    ),
    Mistake(
        "vote-tie-to-largest",
        "Your predictions match giving a tied vote to the largest label. The smallest wins.",
        {VOTE: "max(sorted(votes)[::-1], key=list(votes).count)"},
    ),
    Mistake(
        "distance-tie-to-last",
        "Your neighbours match putting the higher number first among equal distances.",
        {"np.argsort(squared,": "len(x) - 1 - np.argsort(squared[:, ::-1],"},
    ),
    Mistake(
        "expanded-distances",
        "Your distances lose their digits far from the origin. Subtract before you square.",
        {SQUARED: "abs((queries**2).sum(1)[:, None] - 2 * queries @ x.T + (x**2).sum(1))"},
        kind="precision",
    ),
    Mistake(
        "no-root",
        "Your distances match the squared ones. Take the square root.",
        {"np.sqrt(": "("},
    ),
    Mistake(
        "manhattan",
        "Your output matches summing absolute differences. Use the Euclidean distance.",
        {SQUARED: "np.sum(abs(queries[:, None] - x), axis=2) ** 2"},
    ),
]

EQUIVALENT = {
    "solve: squared = np.sum((x - queries[:, None]) ** 2, axis=2)": "The difference is squared."
}
