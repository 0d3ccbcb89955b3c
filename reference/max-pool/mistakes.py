from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "zero-padding",
        "Your output matches padding with 0, which beats negative values. Pad with −∞.",
        {"-np.inf": "0.0"},
        on_plain={"pad, -math.inf)": "pad, 0.0)"},
    ),
    Mistake(
        "partial-windows",
        "Your output matches keeping a last window that sticks out, as ceil_mode does. Only "
        "windows wholly inside the padded image count.",
        {
            "    return max_pool(padded(x, pad, -np.inf),": (
                "    more = [(0, 0), *((0, min(side, stride) - 1) for side in (kh, kw))]\n"
                "    x = np.pad(x, more, constant_values=-np.inf)\n"
                "    return max_pool(padded(x, pad, -np.inf),"
            )
        },
    ),
    Mistake(
        "maximum-from-zero",
        "Your output matches starting each maximum at 0. A window of negative values has a "
        "negative maximum.",
        {"axis=(3, 4)": "axis=(3, 4), initial=0"},
    ),
    Mistake(
        "average-pooling",
        "Your output matches the mean of each window. Take its maximum.",
        {".max(": ".mean(", "-np.inf": "0.0"},
    ),
    Mistake(
        "channels-last",
        "Your output matches printing all the channels of one cell together. Print each channel's "
        "whole image in turn.",
        {".max(axis=(3, 4))": ".max(axis=(3, 4)).transpose(1, 2, 0)"},
    ),
]
