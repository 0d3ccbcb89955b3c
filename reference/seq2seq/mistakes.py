from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "context-used-once",
        "Your output matches using the context only as the decoder's first state. It also enters "
        "every step, through dec_wc.",
        {" + dec_wc @ context": ""},
        on_plain={"affine(dec_wc, context, dec_b)": "dec_b"},
    ),
    Mistake(
        "decoder-starts-at-zero",
        "Your output matches starting the decoder from zeros. Its first state is the context.",
        {"= context, bos": "= 0 * context, bos"},
    ),
    Mistake(
        "end-token-dropped",
        "Your output matches leaving out the end token. Count it and print it.",
        {"len(tokens), tokens": "len(tokens) - (token == eos), [t for t in tokens if t != eos]"},
    ),
    Mistake(
        "end-token-ignored",
        "Your output matches always decoding up to the limit. Stop once the end token is emitted.",
        {"token == eos:": "False:"},
    ),
    Mistake(
        "token-not-fed-back",
        "Your output matches feeding the start token to every step. Feed the token just emitted.",
        {"embedding[token]": "embedding[bos]"},
    ),
    Mistake(
        "tie-to-highest",
        "Your output matches giving a tie to the highest token. The lowest wins.",
        {"(wy @ state + by).argmax()": "len(by) - 1 - (wy @ state + by)[::-1].argmax()"},
    ),
]
