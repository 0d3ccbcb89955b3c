from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "empty-to-origin",
        "Your output matches moving a centre with no points to the origin. It stays where it is.",
        {"else old": "else 0 * old"},
        on_plain={"or centre": "or [0.0] * len(centre)"},
    ),
    Mistake(
        "moved-mid-pass",
        "Your output matches moving a centre as each point joins it. Assign all the points first.",
        {
            "        assigned = assign(x, centres)": (
                "        assigned, moving = np.full(len(x), -1), centres.copy()\n"
                "        for i in range(len(x)):\n"
                "            assigned[i] = assign(x, moving)[i]\n"
                "            moving[assigned[i]] = x[assigned == assigned[i]].mean(axis=0)"
            )
        },
    ),
    Mistake(
        "tie-to-last",
        "Your output matches giving a tie to the last centre. The lowest number wins.",
        {"squared_distances.argmin(": "len(centres) - 1 - squared_distances[:, ::-1].argmin("},
    ),
    Mistake(
        "stale-labels",
        "Your labels match those from before the last move. Assign the points once more.",
        {"labels = assign(x, centres)": "labels = assigned"},
    ),
    Mistake(
        "inertia-averaged",
        "Your inertia matches the mean over the points. It is the sum.",
        {"[labels]) ** 2)": "[labels]) ** 2) / len(x)"},
    ),
]

SQUARED = "The difference is squared."
EQUIVALENT = {
    "assign: squared_distances = np.mean((x[:, None] - centres) ** 2, axis=2)": (
        "A common factor does not change which is least."
    ),
    "assign: squared_distances = np.sum((centres - x[:, None]) ** 2, axis=2)": SQUARED,
    "solve: inertia = np.sum((centres[labels] - x) ** 2)": SQUARED,
}
