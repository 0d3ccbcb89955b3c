import math

x = [float(word) for word in input().split()]
mean = sum(x) / len(x)
variance = sum((value - mean) ** 2 for value in x) / max(len(x) - 1, 1)
print(*(f"{(value - mean) / math.sqrt(variance + 1e-5):.4f}" for value in x))
