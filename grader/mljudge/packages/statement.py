"""What a contestant reads, whatever the package's format."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from mljudge.packages.markdown import code_block, embedded


class Statement(NamedTuple):
    """`text`, `explanation`, `editorial` and each hint are Markdown; the rest is plain.

    `samples` holds (input, answer) texts, and `conversations` those of an interactive problem.
    `images` holds each image's content, by the path that the Markdown gives.
    """

    title: str
    text: str
    samples: Sequence[tuple[str, str]] = ()
    explanation: str = ""
    editorial: str = ""
    hints: Sequence[str] = ()
    images: Mapping[str, bytes] = MappingProxyType({})
    conversations: Sequence[str] = ()
    pdf: bytes | None = None

    def markdown(self, samples: bool = True, editorial: bool = False) -> str:
        """The statement as one document, without its title. It never holds the hints."""
        shown = [
            f"Input\n\n{code_block(data)}\n\nOutput\n\n{code_block(answer)}"
            for data, answer in self.samples
        ]
        shown += [
            f"Lines with `<` are read, and lines with `>` are written.\n\n{code_block(text)}"
            for text in self.conversations
        ]
        parts = [self.text]
        for number, sample in enumerate(shown if samples else [], 1):
            parts += [f"## Sample {number}" if len(shown) > 1 else "## Sample", sample]
        if self.explanation:
            parts += ["## Explanation", self.explanation]
        if editorial and self.editorial:
            parts += ["## Editorial", self.editorial]
        return "\n\n".join(parts) + "\n"

    def with_images(self, markdown: str | None = None) -> str:
        """The statement, or another of its texts, with the images that it shows written into it."""
        return embedded(self.markdown() if markdown is None else markdown, self.images)
