from mljudge.problem import Mistake

NEAREST = "    return y_train[distances.argmin(axis=1)]"

MISTAKES = [
    Mistake(
        "linear-model",
        "Your labels match a linear model, whose straight boundaries cannot follow curved classes.",
        {
            NEAREST: "    train, test = (x - x_train.mean(axis=0) for x in (x_train, x_test))\n"
            "    wanted = np.eye(y_train.max() + 1)[y_train]\n"
            "    weights = np.linalg.lstsq(train, wanted, rcond=None)[0]\n"
            "    return (test @ weights + wanted.mean(axis=0)).argmax(axis=1)"
        },
    ),
    Mistake(
        "nearest-mean",
        "Your labels match taking the class with the nearest mean. "
        "Curved classes can have the same mean, so compare with the points themselves.",
        {
            "    distances =": "    classes = np.unique(y_train)\n"
            "    x_train = np.array([x_train[y_train == k].mean(axis=0) for k in classes])\n"
            "    y_train = classes\n"
            "    distances ="
        },
    ),
    Mistake(
        "farthest-neighbour",
        "Your labels match taking the farthest training point. Take the nearest.",
        {"argmin": "argmax"},
        on_plain={"min(gaps)": "max(gaps)", "(least / gap) ** 10 if gap else 1": "gap == least"},
    ),
]

EQUIVALENT = {
    "solve: distances = np.linalg.norm(x_train - x_test[:, None], axis=2)": "A length has no sign."
}
