from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "epsilon-under-root",
        "Your output matches √(s + ε). Add ε after taking the root.",
        {"sqrt(average) + eps": "sqrt(average + eps)"},
        of="plain",
    ),
    Mistake(
        "decay-swapped",
        "Your output matches weighting the new square by α. α weights the old average.",
        {"alpha * average + (1 - alpha)": "(1 - alpha) * average + alpha"},
        of="plain",
    ),
    Mistake(
        "square-unweighted",
        "Your output matches αs + g². Multiply the new square by 1 − α.",
        {"(1 - alpha) * slope": "slope"},
        of="plain",
    ),
    Mistake(
        "average-starts-at-one",
        "Your output matches starting the running average at 1. It starts at 0.",
        {"average = 0.0": "average = 1.0"},
        of="plain",
    ),
    Mistake(
        "fixed-epsilon",
        "Your output matches a fixed ε of {value}. Use the eps in the input.",
        {"+ eps": "+ VALUE"},
        of="plain",
        parameter=Parameter(1e-8, 1e-16, 1e-2),
    ),
]
