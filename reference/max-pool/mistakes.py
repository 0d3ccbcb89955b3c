from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "zero-padding",
        "Your output matches padding with 0, which beats negative values. Pad with −∞.",
        {"pad, -math.inf)": "pad, 0.0)"},
        of="plain",
    ),
    Mistake(
        "partial-windows",
        "Your output matches keeping a last window that sticks out, as ceil_mode does. Only "
        "windows wholly inside the padded image count.",
        {
            "- kh + 1, stride)": "- kh + min(kh, stride), stride)",
            "- kw + 1, stride)": "- kw + min(kw, stride), stride)",
        },
        of="plain",
    ),
    Mistake(
        "maximum-from-zero",
        "Your output matches starting each maximum at 0. A window of negative values has a "
        "negative maximum.",
        {"max(patch)": "max(0.0, *patch)"},
        of="plain",
    ),
    Mistake(
        "average-pooling",
        "Your output matches the mean of each window. Take its maximum.",
        {"max(patch)": "sum(patch) / len(patch)", "pad, -math.inf)": "pad, 0.0)"},
        of="plain",
    ),
    Mistake(
        "channels-last",
        "Your output matches printing all the channels of one cell together. Print each channel's "
        "whole image in turn.",
        {".max(axis=(3, 4))": ".max(axis=(3, 4)).transpose(1, 2, 0)"},
    ),
]
