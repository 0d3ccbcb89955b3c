from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "epsilon-under-root",
        "Your output matches √(s + ε). Add ε after taking the root.",
        {"sqrt(total) + eps": "sqrt(total + eps)"},
        of="plain",
    ),
    Mistake(
        "one-accumulator",
        "Your output matches one accumulator shared by all the weights. Each weight has its own.",
        {"total + slope * slope": "total + sum(each * each for each in slopes)"},
        of="plain",
    ),
    Mistake(
        "no-accumulation",
        "Your output matches using only the current squared gradient. Add it to the earlier ones.",
        {"total + slope * slope": "slope * slope"},
        of="plain",
    ),
    Mistake(
        "no-root",
        "Your output matches dividing by s + ε. Divide by √s + ε.",
        {"math.sqrt(total)": "total"},
        of="plain",
    ),
    Mistake(
        "fixed-epsilon",
        "Your output matches a fixed ε of {value}. Use the eps in the input.",
        {"+ eps": "+ VALUE"},
        of="plain",
        parameter=Parameter(1e-8, 1e-16, 1e-2),
    ),
]
