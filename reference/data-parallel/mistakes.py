from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "mean-of-means",
        "Your combined gradient matches the plain average of the workers' gradients. "
        "Weight each by its number of examples.",
        {"gradient(range(n))": "[sum(column) / len(local) for column in zip(*local)]"},
        of="plain",
    ),
    Mistake(
        "sum-of-means",
        "Your combined gradient matches the sum of the workers' gradients. "
        "Weight each by its share of the examples.",
        {"gradient(range(n))": "[sum(column) for column in zip(*local)]"},
        of="plain",
    ),
    Mistake(
        "shard-divided-by-n",
        "Your workers' gradients match dividing by n. Each worker divides by its own shard's size.",
        {"/ len(rows)": "/ n"},
        of="plain",
    ),
    Mistake(
        "shards-all-start-at-zero",
        "Your output matches starting every shard at the first example. "
        "Each starts where the one before it ends.",
        {"        start += count\n": ""},
        of="plain",
    ),
    Mistake(
        "no-factor-two",
        "Your gradients are half the right size. The derivative of e² is 2e.",
        {"2 * dot(misses": "dot(misses"},
        of="plain",
    ),
]
