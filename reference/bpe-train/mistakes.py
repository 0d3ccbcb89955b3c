from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "tie-to-alphabet",
        "Your output matches giving a tie to the pair that sorts first. "
        "It goes to the one that occurs first.",
        {"max(counts,": "max(sorted(counts),"},
    ),
    Mistake(
        "tie-to-last",
        "Your output matches giving a tie to the pair that turns up last. The first one wins.",
        {"max(counts,": "max(reversed(counts),"},
    ),
    Mistake(
        "overlaps-not-counted",
        "Your output matches counting only the pairs that can be joined. Count every position: "
        "three equal tokens hold their pair twice.",
        {
            "        if all(": (
                "        for p in [p for p in counts if p[0] == p[1]]:\n"
                "            counts[p] = len(tokens) - len(merge(tokens, p))\n"
                "        if all("
            )
        },
    ),
    Mistake(
        "joined-from-the-right",
        "Your output matches joining from right to left. In a run of three, the first two join.",
        {
            "    merged, at =": "    tokens, pair = tokens[::-1], pair[::-1]\n    merged, at =",
            "width]))": "width][::-1]))",
            "return merged": "return merged[::-1]",
        },
    ),
    Mistake(
        "merges-single-pairs",
        "Your output matches going on when no pair repeats. Stop once no count reaches 2.",
        {"count < 2": "count < 1"},
    ),
]
