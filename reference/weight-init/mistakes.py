from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "fans-swapped",
        "Your He weights match using the fan-out. "
        "Use the fan-in, which comes from the input channels.",
        {"2 / feeding": "2 / fed"},
        of="plain",
    ),
    Mistake(
        "kernel-area-ignored",
        "Your output matches fans that count only channels. Multiply both by the kernel's area.",
        {"area = kh * kw": "area = 1"},
        of="plain",
    ),
    Mistake(
        "fan-out-without-area",
        "Your Xavier weights match a fan-out of c_out alone. It includes the kernel's area too.",
        {"c_out * area": "c_out"},
        of="plain",
    ),
    Mistake(
        "variance-as-deviation",
        "Your normal weights match scaling the draws by the variance. Scale by its square root.",
        {"math.sqrt(variance)": "variance"},
        of="plain",
    ),
    Mistake(
        "no-root-three",
        "Your uniform weights match the range −σ to σ. "
        "Widen it by √3, so that their deviation is σ.",
        {"3 * variance": "variance"},
        of="plain",
    ),
]
