"""A statement's images as files that LaTeX takes."""

import struct
import sys
from typing import NamedTuple

from mljudge.errors import PackageError
from mljudge.packages.markdown import image_names, image_type
from mljudge.packages.statement import Statement

ZOOM = 3
# How many of a screen's pixels span the width of a page's text.
TEXT_PIXELS = 640


class Figures(NamedTuple):
    """The `commands` that show each image, by its path in the Markdown, and their `files`."""

    commands: dict[str, str]
    files: dict[str, bytes]


def figures_of(statement: Statement, markdown: str, folder: str) -> Figures:
    """The images of one of a statement's texts, under plain names in a folder. SVG becomes PNG."""
    figures = Figures({}, {})
    names = [name for name in image_names(markdown) if name in statement.images]
    for number, name in enumerate(names, 1):
        data = statement.images[name]
        kind, zoom = image_type(data), 1
        if kind == "svg+xml":
            data, kind, zoom = _png(name, data), "png", ZOOM
        if kind not in ("png", "jpeg"):
            raise PackageError(f"{name}: this format takes only PNG, JPEG and SVG images")
        pixels = struct.unpack(">I", data[16:20].rjust(4))[0] / zoom if kind == "png" else 400
        share = min(pixels / TEXT_PIXELS, 0.9)
        file = f"figure{number}.{kind.replace('jpeg', 'jpg')}"
        figures.commands[name] = f"\\includegraphics[width={share:.2f}\\textwidth]{{{file}}}"
        figures.files[f"{folder}/{file}"] = data
    return figures


def _png(name: str, svg: bytes) -> bytes:
    from resvg_py import svg_to_bytes

    # A family that the machine lacks is drawn in the serif one, and no text without that.
    font = "DejaVu Sans" if sys.platform == "linux" else "Arial"
    try:
        text = svg.decode("utf-8-sig")
        return bytes(
            svg_to_bytes(text, zoom=ZOOM, dpi=96, sans_serif_family=font, serif_family=font)
        )
    except ValueError as error:
        raise PackageError(f"{name}: not a sound SVG image: {error}") from None
