from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "normalised-across-groups",
        "Your advantages match statistics of the whole batch. Take them within each prompt's "
        "group.",
        {"mean(axis=1, ": "mean(", "std(axis=1, ": "std("},
    ),
    Mistake(
        "constant-group-unguarded",
        "Your output matches dividing by the deviation alone, which is 0 when a group's rewards "
        "are equal. Add 1e-4 to it.",
        {"(s + 1e-4)": "s"},
    ),
    Mistake(
        "population-deviation",
        "Your advantages match a variance that divides by g. Here it divides by g − 1.",
        {", ddof=1": ""},
        on_plain={"stdev": "pstdev"},
    ),
    Mistake(
        "kl-reversed",
        "Your loss matches D = logp − ref_logp. It is the reference's minus the policy's.",
        {"ref_logp - logp": "logp - ref_logp"},
    ),
    Mistake(
        "padding-counted",
        "Your loss matches the mean over all n positions. Only a response's own tokens count.",
        {" * mask": "", "totals / lengths": "totals / n"},
    ),
    Mistake(
        "one-mean-over-tokens",
        "Your loss matches one mean over all tokens. Take each response's mean first.",
        {"np.mean(totals / lengths)": "totals.sum() / lengths.sum()"},
    ),
]
