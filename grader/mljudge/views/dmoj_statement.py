"""A statement in DMOJ's Markdown, which has inline mathematics between tildes."""

import html
import re
from textwrap import indent

from markdown_it.tree import SyntaxTreeNode

from mljudge.packages.markdown import code_block, tree

_AROUND = {
    "paragraph": "@\n\n",
    "bullet_list": "@\n",
    "ordered_list": "@\n",
    "table": "@\n",
    "strong": "**@**",
    "em": "*@*",
    "softbreak": " ",
    "hardbreak": "  \n",
    "hr": "---\n\n",
}


def dmoj_markdown(markdown: str) -> str:
    """The text for DMOJ's editor."""
    return _rendered(tree(markdown)).rstrip() + "\n"


def _rendered(node: SyntaxTreeNode) -> str:
    parts = [_rendered(child) for child in node.children]
    inner = "".join(parts)
    match node.type:
        case "text":
            return re.sub(r"[\\`*_\[\]~]|^[#+-] ", r"\\\g<0>", html.escape(node.content, False))
        case "code_inline":
            space = " " * ("`" in node.content)
            return f"{node.markup}{space}{node.content}{space}{node.markup}"
        case "fence" | "code_block":
            return code_block(node.content).replace("\n", node.info + "\n", 1) + "\n\n"
        case "math_inline" | "math_inline_double" | "math_block":
            formula = " ".join(node.content.split()).replace("~", "\\ ")
            mark = "~" if node.type == "math_inline" else "$$"
            return f"{mark}{formula}{mark}" + "\n\n" * node.block
        case "heading":
            return f"{'#' * int(node.tag[1])} {inner}\n\n"
        case "blockquote":
            return indent(inner.rstrip(), "> ", lambda _: True) + "\n\n"
        case "list_item":
            return f"{node.info}{'.' if node.info else '-'} {indent(inner, '    ').strip()}\n"
        case "link":
            return f"[{inner}]({node.attrs['href']})"
        case "image":
            return f"![{inner}]({node.attrs['src']})"
        case "footnote_ref":
            return f"<sup>{node.meta['id'] + 1}</sup>"
        case "footnote":
            return f"<sup>{node.meta['id'] + 1}</sup> {inner}"
        case "tr":
            return "| " + " | ".join(part.replace("|", "\\|") for part in parts) + " |\n"
        case "thead":
            return f"{inner}|{'---|' * len(node.children[0].children)}\n"
    return _AROUND.get(node.type, "@").replace("@", inner)
