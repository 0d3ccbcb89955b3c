def solve(patience: int, delta: int, errors: list[int]) -> tuple[int, int]:
    record, kept, waited, t = errors[0], 0, 0, 0
    while waited < patience and t + 1 < len(errors):
        t += 1
        if record - errors[t] > delta:
            record, kept, waited = errors[t], t, 0
        else:
            waited += 1
    return t, kept
