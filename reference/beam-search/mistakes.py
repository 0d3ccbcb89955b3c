from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "finished-extended",
        "Your output matches extending sequences after their end token. They leave the beam.",
        {"kept if tokens[-1] == eos]": "[]]", " if tokens[-1] != eos": ""},
    ),
    Mistake(
        "no-length-penalty",
        "Your scores match the plain totals. Divide each by its length to the power alpha.",
        {" / len(tokens) ** alpha": ""},
        on_plain={" / (t + 1) ** alpha": ""},
    ),
    Mistake(
        "start-counted",
        "Your scores match counting the start token in the length. It is not part of the sequence.",
        {"len(tokens) ** alpha": "(len(tokens) + 1) ** alpha"},
    ),
    Mistake(
        "beam-refilled",
        "Your output matches filling the places of finished sequences. The beam gets narrower.",
        {"kept if tokens[-1] != eos]": "best(extensions, 99) if tokens[-1] != eos][:width]"},
    ),
    Mistake(
        "stops-at-first-end",
        "Your output matches stopping once a sequence has finished. A longer one may score higher.",
        {"    scored =": "        if finished:\n            break\n    scored ="},
    ),
    Mistake(
        "tie-to-last",
        "Your output matches giving a tie to the higher token. The lower one wins.",
        {"(-candidate[0], candidate[1]))": "candidate, reverse=True)"},
    ),
]
