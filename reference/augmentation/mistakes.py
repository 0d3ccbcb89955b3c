from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "turns-reversed",
        "Your output matches turning the other way. "
        "Operation 2 is counter-clockwise, 3 is clockwise.",
        {"if op == 2": "if op == 3"},
        of="plain",
    ),
    Mistake(
        "order-reversed",
        "Your output matches applying the operations from last to first. Start with the first.",
        {"for op in ops": "for op in ops[::-1]"},
        of="plain",
    ),
    Mistake(
        "flips-swapped",
        "Your output matches swapping the two flips. Operation 0 reverses each row, "
        "and 1 reverses the order of the rows.",
        {
            "if op == 0:\n        return [": "if op == 1:\n        return [",
            "if op == 1:\n        return grid": "if op == 0:\n        return grid",
        },
        of="plain",
    ),
    Mistake(
        "transpose-for-turn",
        "Your output matches transposing in place of turning. A turn is a transpose and a flip.",
        {"columns[::-1] if op == 2 else [column[::-1] for column in columns]": "columns"},
        of="plain",
    ),
    Mistake(
        "size-not-swapped",
        "Your pixels are right, but you print the original height and width. Each turn swaps them.",
        {
            "    for op in ops:": "    first = image[0]\n    for op in ops:",
            "len(image[0]), len(image[0][0])": "len(first), len(first[0])",
        },
        of="plain",
    ),
]
