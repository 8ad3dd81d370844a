"""pandas vectors, matrices and tables whose repr is R's text."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Self

import pandas as pd

from regress.errors import UnknownKeyError, did_you_mean
from regress.printing.coefficients import anova_table_text
from regress.printing.containers import label_texts, matrix_frame_text, series_text
from regress.results.binding import Area
from regress.results.display import console_text
from regress.results.matching import paired

if TYPE_CHECKING:
    from regress import tables
else:
    tables = Area("regress.tables")


def _by_position(name: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """An arithmetic operator and its reflection, which pair vectors of one length as R does."""
    forward, reflected = (getattr(pd.Series, f"__{each}__") for each in (name, f"r{name}"))

    def operator(self: pd.Series, other: Any) -> Any:
        return forward(self, paired(other, self.index) if isinstance(other, pd.Series) else other)

    def reflection(self: pd.Series, other: Any) -> Any:
        return reflected(paired(self, other.index) if isinstance(other, pd.Series) else self, other)

    return operator, reflection


class NamedVector(pd.Series):  # type: ignore[misc]
    """A Series that prints as R's named vector, also after arithmetic and slicing."""

    __add__, __radd__ = _by_position("add")
    __sub__, __rsub__ = _by_position("sub")
    __mul__, __rmul__ = _by_position("mul")
    __truediv__, __rtruediv__ = _by_position("truediv")
    __pow__, __rpow__ = _by_position("pow")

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

    def __float__(self) -> float:
        if len(self) != 1:
            raise TypeError(f"only a vector of one element is a number; this has {len(self)}.")
        return float(self.iloc[0])

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def _ipython_key_completions_(self) -> list[str]:
        return [label for label in self.index[:1000] if isinstance(label, str)]

    def __repr__(self) -> str:
        return series_text(self, named=True)


class PlainVector(NamedVector):
    """A Series that keeps its row labels but prints without them, where R's vector has none."""

    def __repr__(self) -> str:
        return series_text(self, named=False)


class LabelledFrame(pd.DataFrame):  # type: ignore[misc]
    """A DataFrame that takes R's ``x["row", "column"]``, and shows R's text in notebooks."""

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

    def dot(self, other: Any) -> Any:
        """The matrix product, also ``@``. As in R, only the sizes need agree."""
        return super().dot(paired(other, self.columns))

    def __repr__(self) -> str:
        return matrix_frame_text(self)


def _with_attributes(text: str, attributes: Mapping[str, Any]) -> str:
    tags = {f'attr(,"{name}")': value for name, value in attributes.items()}
    return "\n".join([text, *(f"{tag}\n{console_text(value, tag)}" for tag, value in tags.items())])


class AnnotatedVector(NamedVector):
    """A vector that prints its `attributes` beneath it, as R's does. Slices have none."""

    _metadata: ClassVar[list[str]] = [*pd.Series._metadata, "attributes"]
    attributes: Mapping[str, Any] = MappingProxyType({})

    def __repr__(self) -> str:
        return _with_attributes(super().__repr__(), self.attributes)


class AnnotatedMatrix(NamedMatrix):
    """A matrix that prints its `attributes` beneath it, as R's does. Slices have none."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "attributes"]
    attributes: Mapping[str, Any] = MappingProxyType({})

    def __repr__(self) -> str:
        return _with_attributes(super().__repr__(), self.attributes)


class AnovaTable(LabelledFrame):
    """A DataFrame that prints as R's ANOVA table, under a heading. Its slices are plain."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "heading"]
    heading: str = ""

    tidy = tables.tidy

    @classmethod
    def build(cls, columns: Mapping[str, Any], rows: Sequence[object], heading: str) -> Self:
        """A table of these columns; `heading` is all the text above the column labels."""
        table = cls(columns, index=list(rows))
        table.heading = heading
        return table

    @property
    def _constructor(self) -> type[pd.DataFrame]:
        return pd.DataFrame  # type: ignore[no-any-return]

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
