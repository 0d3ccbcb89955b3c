from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "overlaps-overwritten",
        "Your dx matches keeping only the last window at each pixel. Add up the overlaps.",
        {"np.ndindex(kh, kw)": "list(np.ndindex(kh, kw))[::-1]", "] += np": "] = np"},
    ),
    Mistake(
        "stride-ignored",
        "Your output matches windows that are 1 apart. They are a stride apart.",
        {"rows = stride *": "rows =", "columns = stride *": "columns ="},
        on_plain={"i * stride": "i"},
    ),
    Mistake(
        "padding-kept",
        "Your dx matches the top left of the padded gradient. Cut the border from all four sides.",
        {"pad : pad + h, pad : pad + w": ":h, :w"},
    ),
    Mistake(
        "kernel-flipped",
        "Your dx matches a flipped kernel. A pixel gets the weight that multiplied it.",
        {"dy, kernels[:, :, u, v]": "dy, kernels[:, :, -1 - u, -1 - v]"},
    ),
    Mistake(
        "parameters-averaged",
        "Your gradients for the kernels and the bias match a mean over the images. Sum over them.",
        {"return dx, dkernels, dbias": "return dx, dkernels / len(x), dbias / len(x)"},
    ),
]

EQUIVALENT = {
    "solve: dpadded, dkernels = (np.zeros_like(padded), np.ones_like(kernels))": (
        "Every entry is assigned."
    )
}
