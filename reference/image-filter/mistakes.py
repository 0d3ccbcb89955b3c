from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "kernel-flipped",
        "Your output matches flipping the kernel. Lay it on the image as it is given.",
        {"kernel[None, None]": "kernel[None, None, ::-1, ::-1]"},
    ),
    Mistake(
        "extra-padding-first",
        "Your output matches putting an even kernel's extra zeros on the top and left. They go "
        "below and on the right.",
        {"((side - 1) // 2, side // 2)": "(side // 2, (side - 1) // 2)"},
    ),
    Mistake(
        "padding-at-end",
        "Your output matches putting all the zeros below and on the right. Same mode splits them "
        "between the two sides.",
        {"((side - 1) // 2, side // 2)": "(0, side - 1)"},
        on_plain={"rows // 2, columns // 2": "0, 0"},
    ),
    Mistake(
        "edge-padding",
        "Your output matches padding with copies of the nearest pixel. Pad with zeros.",
        {"in kernel.shape])": 'in kernel.shape], mode="edge")'},
    ),
    Mistake(
        "clipped",
        "Your output matches clipping to the range 0 to 255. Print the sums as they are.",
        {"    return y\n": "    return np.clip(y, 0, 255)\n"},
    ),
]
