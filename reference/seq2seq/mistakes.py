from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "context-used-once",
        "Your output matches using the context only as the decoder's first state. It also enters "
        "every step, through dec_wc.",
        {"affine(dec_wc, context, dec_b)": "dec_b"},
        of="plain",
    ),
    Mistake(
        "decoder-starts-at-zero",
        "Your output matches starting the decoder from zeros. Its first state is the context.",
        {"state, token = context, bos": "state, token = zeros, bos"},
        of="plain",
    ),
    Mistake(
        "end-token-dropped",
        "Your output matches leaving out the end token. Count it and print it.",
        {"len(tokens), tokens": "len(tokens) - (token == eos), [t for t in tokens if t != eos]"},
        of="plain",
    ),
    Mistake(
        "end-token-ignored",
        "Your output matches always decoding up to the limit. Stop once the end token is emitted.",
        {" and eos not in tokens": ""},
        of="plain",
    ),
    Mistake(
        "token-not-fed-back",
        "Your output matches feeding the start token to every step. Feed the token just emitted.",
        {"embedding[token]": "embedding[bos]"},
        of="plain",
    ),
    Mistake(
        "tie-to-highest",
        "Your output matches giving a tie to the highest token. The lowest wins.",
        {"logits.index(max(logits))": "max(zip(logits, range(len(logits))))[1]"},
        of="plain",
    ),
]
