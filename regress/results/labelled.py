"""pandas vectors, matrices and tables whose repr is R's text."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd

from regress.dispatch import Area
from regress.errors import DataError, UnknownKeyError, did_you_mean
from regress.printing.coefficients import anova_table_text
from regress.printing.containers import USUAL, Style, label_texts, matrix_frame_text, series_text
from regress.printing.layout import are_positions, column_positions, row_positions
from regress.results.arithmetic import Arithmetic
from regress.results.display import console_text
from regress.results.matching import check_order
from regress.results.pairing import as_operand, size_text

if TYPE_CHECKING:
    from regress.tables import anova_frames
else:
    anova_frames = Area("regress.tables.anova_frames")


def _product(left: Any, right: Any) -> Any:
    """``left @ right``, labelled by the rows of the one and the columns of the other."""
    left, right = as_operand(left), as_operand(right)
    a, b = (np.asarray(each) for each in (left, right))
    a, b = (each.astype(float) if each.dtype.kind in "bO" else each for each in (a, b))
    if not (a.ndim in (1, 2) and b.ndim in (1, 2)):
        raise DataError("@ multiplies vectors and matrices; for a number use *.")
    rows = left.index if isinstance(left, pd.DataFrame) else None
    columns = right.columns if isinstance(right, pd.DataFrame) else None
    if a.shape[-1] == len(b):
        if isinstance(left, pd.Series | pd.DataFrame) and isinstance(
            right, pd.Series | pd.DataFrame
        ):
            check_order(right.index, left.axes[-1], "the right operand")
    elif a.ndim == 1 and len(b) == 1:  # As in R, a vector stands whichever way fits.
        a, b = a[:, None], b.reshape(1, -1)
    elif b.ndim == 1 and a.shape[-1] == 1:
        a, b = a.reshape(-1, 1), b[None]
    else:
        raise DataError(f"@ cannot multiply {size_text(a)} by {size_text(b)}.")
    values = a @ b
    if values.ndim == 2:
        rows = row_positions(len(values)) if rows is None else rows
        columns = column_positions(values.shape[1]) if columns is None else columns
        return NamedMatrix(values, rows, columns, copy=False)
    labels = columns if rows is None else rows
    return values if labels is None else NamedVector(values, labels, copy=False)


class NamedVector(Arithmetic, pd.Series):  # type: ignore[misc]
    """A Series that prints as R's named vector, also after arithmetic and slicing."""

    _product = staticmethod(_product)

    @property
    def _constructor(self) -> type["NamedVector"]:
        return NamedVector

    @property
    def _constructor_expanddim(self) -> type[pd.DataFrame]:
        return pd.DataFrame  # type: ignore[no-any-return]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, Integral) and self.index.inferred_type == "string":
            raise UnknownKeyError(self._position_advice(int(key)))
        try:
            return super().__getitem__(key)
        except KeyError:
            advice = " Brackets take labels; for positions from 0 use .iloc[...]."
            advice = did_you_mean(key, self.index[:10_000]) if isinstance(key, str) else advice
            raise UnknownKeyError(f"there is no element named {key!r}.{advice}") from None

    def _position_advice(self, position: int) -> str:
        problem = f"[{position}] could count from 1, as in R, or from 0, as in Python. "
        if not 1 <= position <= len(self):
            return problem + f"Use a name, or .iloc[{position}] to count from 0."
        name = self.index[position - 1]
        return problem + f'For R\'s [{position}] write ["{name}"] or .iloc[{position - 1}].'

    def _ipython_key_completions_(self) -> list[str]:
        return [label for label in self.index[:1000] if isinstance(label, str)]

    def styled_text(self, style: Style = USUAL) -> str:
        """R's text, under the arguments of `show`."""
        return series_text(self, named=True, style=style)

    def __repr__(self) -> str:
        return self.styled_text()


class PlainVector(NamedVector):
    """A Series that keeps its row labels but prints without them, where R's vector has none."""

    @property
    def _constructor(self) -> type["PlainVector"]:
        return PlainVector

    def styled_text(self, style: Style = USUAL) -> str:
        """R's text, under the arguments of `show`."""
        return series_text(self, named=False, style=style)


class LabelledFrame(Arithmetic, pd.DataFrame):  # type: ignore[misc]
    """A DataFrame that takes R's ``x["row", "column"]``, and shows R's text in notebooks."""

    _product = staticmethod(_product)

    def __getitem__(self, key: Any) -> Any:
        parts = key if isinstance(key, tuple) else (key,)
        if any(isinstance(part, Integral) for part in parts) and key not in self.columns.tolist():
            places = ", ".join(str(int(p) - 1) if isinstance(p, Integral) else ":" for p in parts)
            raise UnknownKeyError(
                "positions could count from 1, as in R, or from 0, as in Python. Use names, "
                f"or for R's positions write .iloc[{places}]."
            )
        try:
            return self.loc[key] if isinstance(key, tuple) else super().__getitem__(key)
        except KeyError:
            if isinstance(key, str) and key in self.index:
                raise UnknownKeyError(f'{key!r} is a row; write .loc["{key}"].') from None
            known = [*self.columns, *self.index[:10_000]]
            unknown = next((p for p in parts if isinstance(p, str) and p not in known), key)
            advice = did_you_mean(str(unknown), known)
            raise UnknownKeyError(f"there is no row or column {unknown!r}.{advice}") from None

    def _repr_html_(self) -> None:
        return None

    def _repr_latex_(self) -> None:
        return None


class NamedMatrix(LabelledFrame):
    """A DataFrame that prints as R's matrix, also after arithmetic and slicing."""

    @property
    def _constructor(self) -> type["NamedMatrix"]:
        return NamedMatrix

    @property
    def _constructor_sliced(self) -> type[NamedVector]:
        return NamedVector

    def transpose(self, *args: Any, **options: Any) -> Any:
        """Rows for columns, also ``.T``. Rows without names become columns without names."""
        turned = super().transpose(*args, **options)
        if are_positions(turned.index):
            turned.index = row_positions(len(turned))
        if are_positions(turned.columns):
            turned.columns = column_positions(turned.shape[1])
        return turned

    def styled_text(self, style: Style = USUAL) -> str:
        """R's text, under the arguments of `show`."""
        return matrix_frame_text(self, style=style)

    def __repr__(self) -> str:
        return self.styled_text()


def _with_attributes(text: str, attributes: Mapping[str, Any]) -> str:
    tags = {f'attr(,"{name}")': value for name, value in attributes.items()}
    return "\n".join([text, *(f"{tag}\n{console_text(value, tag)}" for tag, value in tags.items())])


class AnnotatedVector(NamedVector):
    """A vector that prints its `attributes` beneath it, as R's does. Slices have none."""

    _metadata: ClassVar[list[str]] = [*pd.Series._metadata, "attributes"]
    attributes: Mapping[str, Any] = {}  # Replaced, never changed. A proxy would not pickle.

    def __repr__(self) -> str:
        return _with_attributes(super().__repr__(), self.attributes)


class AnnotatedMatrix(NamedMatrix):
    """A matrix that prints its `attributes` beneath it, as R's does. Slices have none."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "attributes"]
    attributes: Mapping[str, Any] = {}  # Replaced, never changed. A proxy would not pickle.

    def __repr__(self) -> str:
        return _with_attributes(super().__repr__(), self.attributes)


class AnovaTable(LabelledFrame):
    """A DataFrame that prints as R's ANOVA table, under a heading. Its slices are plain."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "heading"]
    heading: str = ""

    glance = anova_frames.glance_anova
    tidy = anova_frames.tidy_anova

    @classmethod
    def build(cls, columns: Mapping[str, Any], rows: Sequence[object], heading: str) -> Self:
        """A table of these columns; `heading` is all the text above the column labels."""
        table = cls(columns, index=list(rows))
        table.heading = heading
        return table

    @property
    def _constructor(self) -> type[pd.DataFrame]:
        return pd.DataFrame  # type: ignore[no-any-return]

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        is_column = isinstance(part, pd.Series) and part.index.equals(self.index)
        return PlainVector(part) if is_column else part

    def __repr__(self) -> str:
        body = anova_table_text(label_texts(self.index), list(self.columns), self)
        return f"{self.heading}\n{body}" if self.heading else body


@lru_cache(maxsize=128)
def _index(labels: tuple[str, ...]) -> pd.Index:
    return pd.Index(labels, dtype=str)


def label_index(labels: tuple[str, ...]) -> pd.Index:
    """An index of text labels. Building one costs more than a small fit, so they are kept."""
    # A view, so that naming one result's index does not name another's.
    return _index(labels).view()
