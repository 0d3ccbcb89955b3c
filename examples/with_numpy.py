import numpy as np

x = np.array(input().split(), dtype=float)
y = (x - x.mean()) / np.sqrt(x.var() + 1e-5)
print(*(f"{value:.4f}" for value in y))
