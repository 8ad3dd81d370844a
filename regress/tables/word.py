"""A table as a Word document, with the rules of a journal."""

from typing import Any

from regress.errors import optional_library
from regress.printing.text import text_width
from regress.tables.grid import Grid
from regress.tables.markup import plain_text

_SIDES = {"l": 0, "c": 1, "r": 2}
_LANDSCAPE = 1
# In eighths of a point.
_HEAVY, _LIGHT = 8, 4
# A generous character as a share of the font's size; then, in points, the margins and the sizes.
_CHARACTER = 0.55
_CELL_MARGINS, _PAGE_MARGIN = 12, 72
_USUAL_SIZE, _LEAST_SIZE = 11, 8
# Labels fold after so many characters. Numbers must not.
_LONGEST_LABEL = 30


def word_document(grid: Grid) -> Any:
    """A python-docx document that holds the caption, the table and the notes."""
    docx = optional_library("docx", "word", "writing a Word file")
    points, document = docx.shared.Pt, docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.styles["Normal"].font.name = "Times New Roman"
    document.styles["Normal"].paragraph_format.space_after = points(2)
    if grid.caption is not None:
        caption = document.add_paragraph(plain_text(grid.caption), "Caption")
        caption.paragraph_format.keep_with_next = True
        caption.style.font.color.rgb, caption.style.font.size = None, points(_USUAL_SIZE)
    table = document.add_table(0, len(grid.columns))
    size = _fit_to_page(table, grid, document.sections[0], points)
    document.styles["Normal"].font.size = points(size)
    if grid.spans:
        cells, start = table.add_row().cells, 0
        for text, count in grid.spans:
            _write(cells[start].merge(cells[start + count - 1]), text, "c")
            start += count
    for texts in zip(*grid.columns, strict=True):
        for cell, text, side in zip(table.add_row().cells, texts, grid.align, strict=True):
            _write(cell, text, side)
    header = int(bool(grid.spans))
    _rule(table.rows[0], "top", _HEAVY)
    for count in (0, *grid.rules):
        _rule(table.rows[header + count], "bottom", _LIGHT)
    _rule(table.rows[-1], "bottom", _HEAVY)
    for note in grid.notes:
        document.add_paragraph().add_run(plain_text(note)).font.size = points(_LEAST_SIZE + 1)
    return document


def _fit_to_page(table: Any, grid: Grid, page: Any, points: Any) -> float:
    """Set the columns' widths and give the font's size, turning the page if that gets too small."""
    lengths = [max(map(text_width, column)) for column in grid.columns]
    lengths[0] = min(lengths[0], _LONGEST_LABEL)
    page.left_margin = page.right_margin = points(_PAGE_MARGIN)

    def fitting_size() -> float:
        room = page.page_width.pt - 2 * _PAGE_MARGIN - _CELL_MARGINS * len(lengths)
        return min(int(room / (_CHARACTER * max(sum(lengths), 1))), _USUAL_SIZE)

    if fitting_size() < _LEAST_SIZE:
        page.orientation, page.page_width, page.page_height = (
            _LANDSCAPE,
            page.page_height,
            page.page_width,
        )
    size = max(fitting_size(), _LEAST_SIZE)
    for column, length in zip(table.columns, lengths, strict=True):
        column.width = points(length * size * _CHARACTER + _CELL_MARGINS)
    return size


def _write(cell: Any, text: str, side: str) -> None:
    cell.text = plain_text(text)
    cell.paragraphs[0].alignment = _SIDES[side]


def _rule(row: Any, edge: str, weight: int) -> None:
    """python-docx has no borders of its own, so they are written as XML."""
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    for cell in dict.fromkeys(row.cells):
        properties = cell._tc.get_or_add_tcPr()
        if (borders := properties.find(qn("w:tcBorders"))) is None:
            properties.append(borders := OxmlElement("w:tcBorders"))
        if borders.find(qn(f"w:{edge}")) is None:
            look = {qn("w:val"): "single", qn("w:sz"): str(weight)}
            borders.append(OxmlElement(f"w:{edge}", look))
