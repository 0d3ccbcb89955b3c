from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "no-bias-correction",
        "Your output matches using m and v uncorrected. Divide each by 1 − β to the power t.",
        {" / (1 - beta1**t)": "", " / (1 - beta2**t)": ""},
        of="plain",
    ),
    Mistake(
        "correction-without-power",
        "Your output matches dividing by 1 − β at every step. Raise β to the step number t.",
        {"beta1**t": "beta1", "beta2**t": "beta2"},
        of="plain",
    ),
    Mistake(
        "correction-stored",
        "Your output matches carrying the corrected averages into the next step. "
        "Carry the uncorrected m and v.",
        {"mean = first": "mean = first = first", "square = second": "square = second = second"},
        of="plain",
    ),
    Mistake(
        "epsilon-under-root",
        "Your output matches √(V + ε). Add ε after taking the root.",
        {"sqrt(square) + eps": "sqrt(square + eps)"},
        of="plain",
    ),
    Mistake(
        "epsilon-before-correction",
        "Your output matches adding ε to the root of the uncorrected v, with the corrections "
        "folded into the learning rate. Add it to the root of the corrected V.",
        {"+ eps": "+ eps / math.sqrt(1 - beta2**t)"},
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
