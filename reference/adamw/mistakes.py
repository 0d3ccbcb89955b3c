from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "decay-in-gradient",
        "Your output matches adding λw to the gradient, which is Adam with an L2 penalty. "
        "Keep the decay out of m and v.",
        {
            "m = beta1 * m": "gradient = gradient + weight_decay * w\n        m = beta1 * m",
            "(1 - lr * weight_decay) * w": "w",
        },
    ),
    Mistake(
        "decay-without-rate",
        "Your output matches multiplying the weights by 1 − λ. The factor is 1 − ηλ.",
        {"lr * weight_decay": "weight_decay"},
        on_plain={"lr * weight_decay": "weight_decay"},
    ),
    Mistake(
        "decay-after-step",
        "Your output matches decaying the weights after the Adam step. Decay them before it.",
        {"lr * m_hat": "(1 - lr * weight_decay) * lr * m_hat"},
    ),
    Mistake(
        "no-bias-correction",
        "Your output matches using m and v uncorrected. Divide each by 1 − β to the power t.",
        {" / (1 - beta1**t)": "", " / (1 - beta2**t)": ""},
    ),
    Mistake(
        "epsilon-under-root",
        "Your output matches adding ε under the root. Add it after taking the root.",
        {"sqrt(v_hat) + eps": "sqrt(v_hat + eps)"},
    ),
    Mistake(
        "fixed-epsilon",
        "Your output matches a fixed ε of {value}. Use the eps in the input.",
        {"+ eps": "+ VALUE"},
        parameter=Parameter(1e-8, 1e-16, 1e-2),
    ),
]
