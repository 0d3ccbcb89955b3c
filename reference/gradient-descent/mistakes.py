from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "last-batch-dropped",
        "Your output matches dropping the short last batch. It makes an update too.",
        {"range(0, n, batch)": "range(0, n - batch + 1, batch)"},
        of="plain",
    ),
    Mistake(
        "last-batch-misscaled",
        "Your output matches dividing the short last batch by the full batch size. "
        "Divide by the number of examples in it.",
        {"/ len(chosen)": "/ batch"},
        of="plain",
    ),
    Mistake(
        "one-shuffle-reused",
        "Your output matches using the first shuffle in every epoch. Each epoch has its own.",
        {"order[start :": "shuffles[0][start :"},
        of="plain",
    ),
    Mistake(
        "shuffles-compounded",
        "Your output matches shuffling data that is already shuffled. "
        "Each shuffle indexes the examples as given.",
        {
            "    for order in shuffles:\n": (
                "    order = list(range(n))\n"
                "    for shuffle in shuffles:\n"
                "        order = [order[i] for i in shuffle]\n"
            )
        },
        of="plain",
    ),
    Mistake(
        "no-factor-two",
        "Your steps are half as long as they should be. The derivative of e² is 2e.",
        {"2 * lr": "lr"},
        of="plain",
    ),
    Mistake(
        "sum-for-mean",
        "Your output matches summing the gradient over the batch. Divide by the batch's size.",
        {" / len(chosen)": ""},
        of="plain",
    ),
]
