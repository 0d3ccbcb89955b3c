from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "gate-and-up-swapped",
        "Your output matches applying SiLU to the projection by w_up. Apply it to that by w_gate.",
        {"silu(gate) * up": "silu(up) * gate"},
        on_plain={"for g, u in": "for u, g in"},
    ),
    Mistake(
        "tanh-gelu",
        "Your GELU matches the approximation by tanh. Use the exact form, with erf.",
        {
            "np.vectorize(math.erf)(z / np.sqrt(2))": (
                "np.tanh((2 / np.pi) ** 0.5 * (z + 0.044715 * z**3))"
            )
        },
    ),
    Mistake(
        "erf-unscaled",
        "Your GELU matches erf(z). Divide z by √2 first.",
        {"z / np.sqrt(2)": "z"},
    ),
    Mistake(
        "sigmoid-gate",
        "Your output matches gating with the sigmoid. SiLU is the sigmoid times the gate itself.",
        {"silu(gate) * up": "sigmoid(gate) * up"},
    ),
    Mistake(
        "gelu-gate",
        "Your y matches gating with GELU, which is GEGLU. SwiGLU gates with SiLU.",
        {"silu(gate) * up": "gelu(gate) * up"},
    ),
    Mistake(
        "silu-of-product",
        "Your output matches applying SiLU to the product. Apply it to the gate, then multiply.",
        {"silu(gate) * up": "silu(gate * up)"},
    ),
]
