from plain_layers import Matrix


def solve(
    n: int, gamma: float, lam: float, rewards: Matrix, values: Matrix, done: list[list[int]]
) -> tuple[Matrix, Matrix]:
    """Works out the λ-returns first."""
    advantages, returns = [], []
    for earned, worth, ends in zip(rewards, values, done):
        row = list(worth)
        for t in range(n - 1, -1, -1):
            future = 0 if ends[t] else (1 - lam) * worth[t + 1] + lam * row[t + 1]
            row[t] = earned[t] + gamma * future
        returns.append(row[:n])
        advantages.append([row[t] - worth[t] for t in range(n)])
    return advantages, returns
