from mljudge.problem import Mistake

EVIDENCE = "np.logaddexp.reduce(joint, axis=1, keepdims=True)"

MISTAKES = [
    Mistake(
        "alpha-added-once",
        "Your output matches adding α to the total once. Add it for each of the d words.",
        {"alpha * d": "alpha"},
    ),
    Mistake(
        "alpha-for-each-class",
        "Your output matches adding α to the total for each class. Add it for each word.",
        {"alpha * d": "alpha * classes"},
    ),
    Mistake(
        "no-prior",
        "Your output matches leaving out the prior. Add the log of each class's share.",
        {"np.log(prior) + ": ""},
        on_plain={"math.log(len(documents) / n)": "0.0"},
    ),
    Mistake(
        "prior-smoothed",
        "Your output matches smoothing the prior too. Only the words' counts get α.",
        {"members.mean(axis=0)": "members.sum(axis=0) + alpha"},
    ),
    Mistake(
        "not-normalised",
        "Your output matches the joint log probabilities. Subtract their log-sum-exp.",
        {f"joint - {EVIDENCE}": "joint"},
    ),
    Mistake(
        "underflow",
        "For a long query, exp gives 0 for every class. Subtract the greatest score first.",
        {EVIDENCE: "np.log(np.exp(joint).sum(axis=1, keepdims=True))"},
        kind="precision",
    ),
]

EQUIVALENT = {"solve: prior = members.sum(axis=0)": "Normalizing cancels a common factor."}
