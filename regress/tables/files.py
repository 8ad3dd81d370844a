"""A table written to a file, in the format that the file's extension names."""

import io
from collections.abc import Callable
from pathlib import Path

from regress.errors import ArgumentError, DataError
from regress.tables.grid import Grid
from regress.tables.layouts import LAYOUTS, html_table
from regress.tables.markup import html_text
from regress.tables.word import word_document


def _page(grid: Grid) -> str:
    title = html_text(grid.caption or "Table")
    return f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{title}</title>\n{html_table(grid)}'


# Of Markdown's two kinds of table, pipes are the one that every viewer draws.
_TEXTS: dict[str, Callable[[Grid], str]] = {
    ".md": LAYOUTS["pipe"],
    ".html": _page,
    ".tex": LAYOUTS["latex"],
    ".txt": LAYOUTS["boxes"],
}


def write_table(grid: Grid, path: Path) -> None:
    """Write the file. One that exists is replaced only once the new table is complete."""
    extension = path.suffix.lower()
    if extension == ".docx":
        word_document(grid).save(buffer := io.BytesIO())
        content = buffer.getvalue()
    elif extension in _TEXTS:
        content = (_TEXTS[extension](grid).strip() + "\n").encode()
    else:
        raise ArgumentError(
            f"a table's file must end in {', '.join(_TEXTS)} or .docx, unlike {path.name!r:.80}."
        )
    try:
        path.expanduser().write_bytes(content)
    except OSError as error:
        raise DataError(f"cannot write {str(path)!r}: {error.strerror}.") from None
