from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "no-bias",
        "Your counts match the weights alone. Each filter also has one bias.",
        {"k**2, f": "k**2, 0"},
        of="plain",
    ),
    Mistake(
        "bias-per-channel",
        "Your counts match one bias for each filter and input channel. A filter has only one.",
        {"k**2, f": "k**2, f * channels"},
        of="plain",
    ),
    Mistake(
        "rounded-up",
        "Your sizes match rounding (L + 2p − k) / s up. Round down: a partial window is dropped.",
        {"side + p - k + 1": "side + p - k + s"},
        of="plain",
    ),
    Mistake(
        "padding-once",
        "Your sizes match adding the padding once. It goes on both sides, so add 2p.",
        {"range(-p, ": "range(0, "},
        of="plain",
    ),
    Mistake(
        "image-channels-throughout",
        "Your counts match using the image's channels in every layer. A layer takes the channels "
        "that the previous layer gives.",
        {"f * channels * k": "f * c * k"},
        of="plain",
    ),
]
