import math

x = [float(word) for word in input().split()]
mean = sum(x) / len(x)
variance = sum((value - mean) ** 2 for value in x) / len(x)
print(*(f"{(value - mean) / math.sqrt(variance + 1e-5):.4f}" for value in x))
