"""Text made safe for Markdown, HTML and LaTeX, so that it shows as it was written."""

import html
import re
from collections.abc import Sequence

# Only text that Markdown would take for markup is changed, so that names such as
# ``bill_length_mm``, ``I(2 * x)`` and ``(0,5]`` stay as knitr writes them.
_MARKUP = re.compile(
    r"""<[A-Za-z/!?] | <[^\s<>]+>       # a tag or an automatic link
    | \*[^\s*][^*]*\*                   # emphasis
    | (?<![^\W_])_[^\s_][^_]*_
    | \[[^\[]*\][({]                    # a link, an image or a span
    | \$[^\s$][^$]*\$                   # mathematics
    | \^[^\s^]*\^ | ~[^\s~]+~           # pandoc's superscript and subscript
    | (?<![^\W_])@[\w{*]                # a citation
    | &\#?\w+; | ~~ | \\ | `            # an entity, a deletion, an escape or code
    """,
    re.VERBOSE,
)
_PUNCTUATION = re.compile(r"[&<>*_\[\]$~^@`\\]")
# What would start a heading, a quotation, a list or a rule.
_BLOCK = re.compile(r"[#>:]|[-+*] |[-_*=]{3}[-_*= ]*$|\(?(\d+|[A-Za-z]|[ivxIVX]+)[.)]( |$)")
_OWN_BLOCK = re.compile(r"\(\d+\)|([+*]+ p < [\d.e-]+(, )?)+")
_MINUS = re.compile(r"(?<![^\s(\[{}])-(?=\d)")
_BREAKS = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]")

_LATEX = str.maketrans(
    {
        **{character: "\\" + character for character in "&%$#_{}"},
        # After the ``\\`` that ends a row, these two would be read as its arguments.
        **{character: "{" + character + "}" for character in "[*"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
    }
)


def _entity(match: re.Match[str]) -> str:
    return {"<": "&lt;", ">": "&gt;", "&": "&amp;"}.get(match[0], f"&#{ord(match[0])};")


def markdown_text(text: str) -> str:
    """`text` on one line, with nothing that Markdown would take for markup."""
    if _MARKUP.search(text) or _BREAKS.search(text):
        text = _PUNCTUATION.sub(_entity, text)
    return _BREAKS.sub(_entity, text)


def markdown_row(cells: Sequence[str]) -> Sequence[str]:
    """Cells from `markdown_text` with no pair of dollar signs, which pandoc joins across cells."""
    is_paired = sum(cell.count("$") for cell in cells) > 1
    return [cell.replace("$", "&#36;") for cell in cells] if is_paired else cells


def markdown_paragraph(text: str) -> str:
    """`text` from `markdown_text`, with no start that would make it a heading or a list."""
    text = text.lstrip(" ")
    return f"&#{ord(text[0])};{text[1:]}" if _BLOCK.match(text) else text


def markdown_box(text: str) -> str:
    """`text` for a grid table, whose cells are paragraphs. Labels and the legend stay as in R."""
    return text if _OWN_BLOCK.fullmatch(text) else markdown_paragraph(markdown_text(text))


def html_text(text: str) -> str:
    """`text` on one line, with no tags or entities."""
    return _BREAKS.sub(_entity, html.escape(text))


def latex_text(text: str) -> str:
    """`text` on one line, with no commands."""
    # Two hyphens would join into a dash.
    return re.sub("-(?=-)", "-{}", _BREAKS.sub(" ", text).translate(_LATEX))


def latex_minus(text: str) -> str:
    """`text` from `latex_text`, with true minus signs before its numbers."""
    return _MINUS.sub("$-$", text)


def plain_text(text: str) -> str:
    """`text` on one line, with its breaks written out."""
    return _BREAKS.sub(lambda match: repr(match[0])[1:-1], text)
