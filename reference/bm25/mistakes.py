from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "term-count-for-document-count",
        "Your output matches taking a word's occurrences for m. Count the documents with it.",
        {"len(found)": "f.sum()"},
    ),
    Mistake(
        "length-not-normalised",
        "Your output matches using a document's length as it is. Divide it by the mean length.",
        {" / lengths.mean()": ""},
        on_plain={" * n / sum(sizes)": ""},
    ),
    Mistake(
        "length-in-characters",
        "Your output matches measuring documents in characters. Count their words.",
        {"len(words) for words in texts": "len(text) for text in documents"},
    ),
    Mistake(
        "idf-without-one",
        "Your output matches leaving out the 1 inside the logarithm.",
        {"np.log(1 + ": "np.log("},
    ),
    Mistake(
        "query-as-a-set",
        "Your output matches counting a repeated word of the query once. It counts each time.",
        {"query.split()": "dict.fromkeys(query.split())"},
    ),
    Mistake(
        "parts-of-words",
        "Your output matches finding a word inside longer ones. Only whole words match.",
        {"words.count(word) for words in texts": "text.count(word) for text in documents"},
    ),
]
