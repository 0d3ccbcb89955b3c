from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "alpha-for-product",
        "Your output matches using each step's α where the product of all α up to it belongs.",
        {"np.cumprod(alphas)": "alphas"},
    ),
    Mistake(
        "product-for-alpha",
        "Your steps match dividing by the root of the running product. Divide by that of the "
        "step's own α.",
        {"sqrt(alphas[t])": "sqrt(products[t])"},
    ),
    Mistake(
        "noise-at-last-step",
        "Your last step matches adding noise. Step 0 adds none.",
        {" if t else mean": ""},
        on_plain={" * (t > 0)": ""},
    ),
    Mistake(
        "variance-as-deviation",
        "Your steps match scaling the draws by β. That is a variance, so use its root.",
        {"np.sqrt(betas[t])": "betas[t]"},
    ),
    Mistake(
        "draws-in-loop-order",
        "Your steps match taking the draws in the order of the loop. Step t uses z[t].",
        {"z[t]": "z[len(path)]"},
    ),
]
