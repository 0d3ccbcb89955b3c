from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "height-width-swapped",
        "Your output matches swapping height and width. A channel has h rows of w values, and a "
        "kernel has kh rows of kw values.",
        {
            "    sums =": "    f, c, kh, kw = kernels.shape\n"
            "    x, kernels = x.reshape(c, x.shape[2], -1), kernels.reshape(f, c, kw, kh)\n"
            "    sums ="
        },
    ),
    Mistake(
        "bias-per-channel",
        "Your output matches adding the bias once for each input channel. Add it once, after "
        "summing over the channels.",
        {"+ bias[": "+ len(x) * bias["},
    ),
    Mistake(
        "no-bias",
        "Your output matches leaving the bias out. Add each filter's bias to its whole map.",
        {" + bias[:, None, None]": ""},
        on_plain={"weights) + offset": "weights)"},
    ),
    Mistake(
        "kernel-flipped",
        "Your output matches flipping each kernel, as signal processing does. A convolution layer "
        "lays the kernel on the image as it is given.",
        {"stride), kernels)": "stride), kernels[:, :, ::-1, ::-1])"},
    ),
    Mistake(
        "channels-averaged",
        "Your output matches averaging over the input channels. Sum over them.",
        {"return sums": "return sums / len(x)"},
    ),
    Mistake(
        "edge-padding",
        "Your output matches padding with copies of the nearest pixel. Pad with zeros.",
        {"constant_values=fill": 'mode="edge"'},
    ),
]
