from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "leftmost-first",
        "Your output matches joining the leftmost pair that has a rank. Take the best ranked.",
        {"min(known, key=ranked.index)": "known[0]"},
    ),
    Mistake(
        "worst-rank-first",
        "Your output matches taking the pair that is listed last. An earlier row ranks better.",
        {"min(known": "max(known"},
    ),
    Mistake(
        "one-pass",
        "Your output matches one pass down the list. A join can bring about a pair that is "
        "listed earlier, so look again after each.",
        {
            "    while True:": "    for pair in ranked:\n        tokens = merge(tokens, pair)\n"
            "    while True:",
            "if not known:": "if True:",
        },
    ),
    Mistake(
        "last-listing-counts",
        "Your output matches ranking a pair that is listed twice by its last row. Use its first.",
        {
            "    tokens = list": "    ranked = list(dict.fromkeys(ranked[::-1]))[::-1]\n"
            "    tokens = list"
        },
    ),
]

EQUIVALENT = {
    "merge: merged, at = ([], -1)": "It adds only empty tokens, which print as nothing.",
    "merge: while at <= len(tokens):": "It adds only empty tokens, which print as nothing.",
}
