from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "macro-for-micro",
        "Your micro F1 matches the mean of the classes' F1. Sum the counts before you divide.",
        {"np.sum(2 * tp) / np.sum(2 * tp + fp + fn)": "macro_f1"},
        on_plain={"len(right) / n": "sum(f1) / classes"},
    ),
    Mistake(
        "ties-lost",
        "Your AUC matches giving tied scores nothing. A tied pair earns 0.5.",
        {"(1 + np.sign(gaps)) / 2": "gaps > 0"},
    ),
    Mistake(
        "ties-won",
        "Your AUC matches counting tied scores as wins. A tied pair earns 0.5.",
        {"(1 + np.sign(gaps)) / 2": "gaps >= 0"},
    ),
    Mistake(
        "empty-class-skipped",
        "Your macro F1 matches skipping classes that never occur. Each counts, with an F1 of 0.",
        {"f1.mean()": "f1[tp + fp + fn > 0].mean()"},
    ),
    Mistake(
        "f1-of-the-means",
        "Your macro F1 matches the F1 of the mean precision and recall. Average the classes' F1.",
        {"f1.mean()": "2 / (1 / precision.mean() + 1 / recall.mean()) if tp.any() else 0.0"},
    ),
    Mistake(
        "precision-for-recall",
        "Your precision and recall match each other's. Precision divides by the predictions.",
        {"precision, recall = ": "recall, precision = "},
    ),
]
