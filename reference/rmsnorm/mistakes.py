from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "mean-subtracted",
        "Your output matches subtracting each token's mean, as LayerNorm does. "
        "RMSNorm only scales.",
        {"mean_square = ": "x = x - x.mean(axis=-1, keepdims=True)\n    mean_square = "},
    ),
    Mistake(
        "epsilon-outside-root",
        "Your output matches adding ε to the rms. Add it to the mean square, under the root.",
        {"mean_square + eps)": "mean_square) + eps"},
    ),
    Mistake(
        "sum-of-squares",
        "Your output matches dividing each token by its length. "
        "Average the squares; do not sum them.",
        {"np.mean(x**2": "np.sum(x**2"},
        on_plain={" / len(row)": ""},
    ),
    Mistake(
        "rms-across-tokens",
        "Your output matches one rms for each feature, across the tokens. "
        "Take it over the last axis.",
        {"x**2, axis=-1": "x**2, axis=1"},
    ),
    Mistake(
        "no-gain",
        "Your output matches RMSNorm with no gain. Multiply each feature by its gain.",
        {"gain * x": "x"},
    ),
    Mistake(
        "fixed-epsilon",
        "Your output matches a fixed ε of {value}. Use the eps in the input.",
        {"+ eps": "+ VALUE"},
        parameter=Parameter(1e-6, 1e-16, 1e-1),
    ),
]
