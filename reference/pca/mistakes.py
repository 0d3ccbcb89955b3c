from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "not-centred",
        "Your output matches the raw examples. Subtract each column's mean first.",
        {"x - x.mean(axis=0)": "x"},
    ),
    Mistake(
        "ascending-order",
        "Your output matches the directions of least variance. Sort the eigenvalues falling.",
        {"argsort(-": "argsort("},
    ),
    Mistake(
        "rows-for-columns",
        "Your components match the rows of the eigenvector matrix. Each eigenvector is a column.",
        {"eigenvectors.T[": "eigenvectors["},
    ),
    Mistake(
        "divided-by-n",
        "Your variances match dividing by n. Here the covariance divides by n − 1.",
        {"(n - 1)": "n"},
        on_plain={"dot(a, b) / (n - 1)": "dot(a, b) / n"},
    ),
    Mistake(
        "deviations",
        "Your variances match the standard deviations. Do not take the eigenvalues' roots.",
        {"eigenvalues[top]": "np.sqrt(abs(eigenvalues[top]))"},
    ),
]

EQUIVALENT = {"solve: centred = x.mean(axis=0) - x": "The covariance has the sign twice."}
