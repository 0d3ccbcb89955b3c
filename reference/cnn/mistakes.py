from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "channels-last",
        "Your output matches flattening with the channels last. List all of map 0, row by row, "
        "then all of map 1.",
        {"features.ravel()": "features.transpose(1, 2, 0).ravel()"},
    ),
    Mistake(
        "columns-first",
        "Your output matches flattening each map column by column. Go row by row.",
        {"features.ravel()": "features.transpose(0, 2, 1).ravel()"},
    ),
    Mistake(
        "no-relu",
        "Your output matches leaving the ReLU out. Negative values become 0 before pooling.",
        {"relu(maps)": "maps"},
        on_plain={"[relu(row) for": "[row for"},
    ),
    Mistake(
        "average-pooling",
        "Your output matches the mean of each pooling block. Take its maximum.",
        {".max(axis=(3, 4))": ".mean(axis=(3, 4))"},
    ),
    Mistake(
        "relu-on-logits",
        "Your output matches a ReLU after the linear layer. Logits may be negative.",
        {"weights @ features.ravel() + bias": "relu(weights @ features.ravel() + bias)"},
    ),
]
