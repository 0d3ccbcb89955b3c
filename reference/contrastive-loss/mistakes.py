from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "not-normalised",
        "Your logits match the raw embeddings. Divide each row by its length first.",
        {"normalize(images), normalize(texts)": "images, texts"},
    ),
    Mistake(
        "one-direction",
        "Your loss matches the images' loss alone. Average it with the one down the columns.",
        {"logits.T": "logits"},
        on_plain={"transpose(logits)": "logits"},
    ),
    Mistake(
        "directions-summed",
        "Your loss matches the sum of the two directions. Take their mean.",
        {"text_loss) / 2": "text_loss)"},
    ),
    Mistake(
        "temperature-multiplied",
        "Your logits match multiplying by the temperature. Divide by it.",
        {"/ temperature": "* temperature"},
    ),
    Mistake(
        "logits-transposed",
        "Your logits have a row for each caption. Give each image a row.",
        {"u @ v.T": "v @ u.T"},
    ),
]

EQUIVALENT = {
    "log_softmax: shifted = scores - scores.max(axis=1, keepdims=True)": "Axis 1 of a matrix is "
    "its last axis.",
    "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))": "Axis 1 of "
    "a matrix is its last axis.",
    "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=False))": "Only "
    "the diagonal is used, and there the sum of row i meets column i.",
}
