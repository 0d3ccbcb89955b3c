from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "one-epoch-late",
        "Your output matches waiting until the counter exceeds the patience. "
        "Stop when it reaches it.",
        {"waited < patience": "waited <= patience"},
        of="plain",
    ),
    Mistake(
        "tie-counts-as-better",
        "Your output matches counting a gain of exactly delta as an improvement. "
        "It must be greater.",
        {"> delta": ">= delta"},
        of="plain",
    ),
    Mistake(
        "counter-never-reset",
        "Your output matches never resetting the counter. Each improvement sets it back to 0.",
        {"errors[t], t, 0": "errors[t], t, waited"},
        of="plain",
    ),
    Mistake(
        "compared-with-previous",
        "Your output matches comparing each epoch with the one before. Compare it with the best.",
        {"record - errors[t]": "errors[t - 1] - errors[t]"},
        of="plain",
    ),
    Mistake(
        "delta-ignored",
        "Your output matches counting any gain as an improvement. It must exceed delta.",
        {"> delta": "> 0"},
        of="plain",
    ),
    Mistake(
        "record-creeps",
        "Your output matches lowering the best error on gains too small to count. "
        "Only an improvement changes it.",
        {"waited += 1": "record, waited = min(record, errors[t]), waited + 1"},
        of="plain",
    ),
]
