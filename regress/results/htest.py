"""The result of a hypothesis test, and its text (R's class ``htest``)."""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import pandas as pd

from regress.printing.containers import series_text
from regress.printing.numbers import format_number, format_numbers, format_p_values
from regress.results.labelled import NamedVector, label_index
from regress.results.records import Record
from regress.settings import settings

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}
_TIDY_NAMES = {"num df": "num.df", "denom df": "den.df"}


class ConfidenceInterval(pd.Series):  # type: ignore[misc]
    """The two limits, at positions 0 and 1, printed with their `conf_level` as in R."""

    _metadata: ClassVar[list[str]] = [*pd.Series._metadata, "conf_level"]
    conf_level: float | None = None

    @property
    def _constructor(self) -> type["ConfidenceInterval"]:
        return ConfidenceInterval

    def __repr__(self) -> str:
        text = series_text(self, named=False)
        if self.conf_level is None or len(self) != 2:
            return text
        return f'{text}\nattr(,"conf.level")\n[1] {format_number(self.conf_level)}'


@dataclass(frozen=True, eq=False, repr=False)
class HTest(Record):
    """A hypothesis test: ``x["p.value"]`` or ``x.p_value``, and likewise its other parts.

    `statistic`, `parameter`, `estimate` and `null_value` are named vectors, as in R. The attribute
    of a part that this kind of test lacks is None.
    """

    statistic: NamedVector | None
    parameter: NamedVector | None
    p_value: float
    conf_int: ConfidenceInterval | None
    estimate: NamedVector | None
    null_value: NamedVector | None
    alternative: str | None
    method: str
    _data_name: object
    _extras: dict[str, Any]

    _r_class = "htest"
    _computed = ("data_name",)
    _slips: ClassVar[Mapping[str, str]] = {
        "pvalue": ".p_value",
        "df": ".parameter",
        "confidence_interval": ".conf_int",
    }

    @classmethod
    def build(
        cls,
        method: str,
        data_name: object,
        statistic: Mapping[str, float],
        p_value: float,
        *,
        parameter: Mapping[str, float] | None = None,
        alternative: str | None = None,
        null_value: Mapping[str, float] | None = None,
        estimate: Mapping[str, float] | None = None,
        conf_int: tuple[float, float] | None = None,
        conf_level: float = 0.95,
        extras: Mapping[str, Any] | None = None,
    ) -> Self:
        """A test from plain numbers, each under the label that R prints for it.

        ``str(data_name)`` is taken only when it is shown. With no `null_value`, `alternative` is
        printed as it stands. `extras` are further parts, such as ``stderr``, that are not printed.
        """
        interval = None
        if conf_int is not None:
            interval = ConfidenceInterval(conf_int, dtype=float)
            interval.conf_level = conf_level
        return cls(
            statistic=_named(statistic) if statistic else None,
            parameter=_named(parameter) if parameter else None,
            p_value=float(p_value),
            conf_int=interval,
            estimate=_named(estimate) if estimate else None,
            null_value=_named(null_value) if null_value else None,
            alternative=alternative,
            method=method,
            _data_name=data_name,
            _extras=dict(extras or {}),
        )

    def __post_init__(self) -> None:
        vars(self).update({name.replace(".", "_"): part for name, part in self._extras.items()})

    @property
    def data_name(self) -> str:
        """What the ``data:`` line shows."""
        return str(self._data_name)

    def _parts(self) -> dict[str, str]:
        own = [*super()._parts().items()]
        extras = [(name, name.replace(".", "_")) for name in self._extras]
        # R has a t test's stderr before the alternative, and other tests' extras last.
        place = own.index(("alternative", "alternative")) if "stderr" in self._extras else len(own)
        parts = dict(own[:place] + extras + own[place:])
        return {name: held for name, held in parts.items() if vars(self).get(held, "") is not None}

    def glance(self) -> pd.DataFrame:
        """The same row as `tidy` gives."""
        return self.tidy()

    def tidy(self) -> pd.DataFrame:
        """The test as one row, with the columns of broom's ``tidy``."""
        row: dict[str, object] = {}
        if self.estimate is not None:
            estimates = self.estimate.tolist()
            if len(estimates) == 1:
                row["estimate"] = estimates[0]
            else:
                if self.method.endswith("Two Sample t-test"):
                    row["estimate"] = estimates[0] - estimates[1]
                row |= {f"estimate{i}": each for i, each in enumerate(estimates, 1)}
        parameters = {} if self.parameter is None else self.parameter.to_dict()
        if len(parameters) > 1:
            row |= {_TIDY_NAMES.get(name, name): each for name, each in parameters.items()}
        if self.statistic is not None:
            row["statistic"] = self.statistic.iloc[0]
        row["p.value"] = self.p_value
        if len(parameters) == 1:
            (row["parameter"],) = parameters.values()
        if self.conf_int is not None:
            row["conf.low"], row["conf.high"] = self.conf_int
        row["method"] = self.method.strip()
        if self.alternative is not None:
            row["alternative"] = self.alternative
        return pd.DataFrame(row, index=pd.RangeIndex(1, 2))

    def __repr__(self) -> str:
        lines = ["", *(f"\t{line}" for line in _wrapped(self.method)), ""]
        lines += [f"data:  {self.data_name}", *_wrapped(self._figures())]
        if self.alternative is not None:
            lines.append(f"alternative hypothesis: {self._hypothesis(self.alternative)}")
        if self.conf_int is not None and self.conf_int.conf_level is not None:
            percent = format_number(100 * self.conf_int.conf_level)
            limits = " ".join(format_numbers(self.conf_int))
            lines += [f"{percent} percent confidence interval:", f" {limits}"]
        if self.estimate is not None:
            lines += ["sample estimates:", repr(self.estimate)]
        return "\n".join([*lines, ""])

    def _figures(self) -> str:
        figures = [
            f"{name} = {text}"
            for part in (self.statistic, self.parameter)
            if part is not None
            for name, text in zip(
                part.index, format_numbers(part, max(1, settings.digits - 2)), strict=True
            )
        ]
        (p_value,) = format_p_values([self.p_value], max(1, settings.digits - 3))
        return ", ".join([*figures, f"p-value {'' if p_value[0] == '<' else '= '}{p_value}"])

    def _hypothesis(self, alternative: str) -> str:
        if self.null_value is None:
            return alternative
        if len(self.null_value) > 1:
            return f"{alternative}\nnull values:\n{self.null_value!r}"
        ((name, value),) = self.null_value.items()
        return f"true {name} is {_RELATIONS[alternative]} {format_number(value)}"


def _named(values: Mapping[str, float]) -> NamedVector:
    return NamedVector(list(values.values()), label_index(tuple(values)), dtype=float)


def _wrapped(text: str) -> list[str]:
    """R's ``strwrap``: lines stay short of nine tenths of the console's width."""
    width = math.floor(0.9 * settings.width) - 1
    words = " ".join(text.split())
    return textwrap.wrap(words, width, break_long_words=False, break_on_hyphens=False)
