from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "per-tensor",
        "Your output matches clipping each tensor by its own norm. "
        "Use one factor, from the global norm.",
        {"shrink(part, overall)": "shrink(part, math.hypot(*part))"},
        of="plain",
    ),
    Mistake(
        "by-value",
        "Your output matches clamping each entry to the threshold. "
        "Scale all the entries by one factor.",
        {"shrink(part, overall)": "[max(-max_norm, min(each, max_norm)) for each in part]"},
        of="plain",
    ),
    Mistake(
        "scales-up",
        "Your output matches scaling a short gradient up to the threshold. Leave it as it is.",
        {"length > max_norm": "length > 0"},
        of="plain",
    ),
    Mistake(
        "sum-of-norms",
        "Your norm matches the sum of the tensors' norms. "
        "Take the root of the sum of their squares.",
        {"math.hypot(*norms)": "sum(norms)"},
        of="plain",
    ),
    Mistake(
        "norm-after-clipping",
        "Your norm matches the one after clipping. Print the one before.",
        {"return overall,": "return min(overall, max_norm),"},
        of="plain",
    ),
]
