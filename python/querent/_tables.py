"""Tables as a part of a knowledge base, and as lists of examples."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from os import PathLike

Columns = Sequence[str] | Mapping[str, str]


@dataclass(frozen=True)
class Table:
    """A CSV file or a workbook with a row for each individual. Columns go by their headings.

    `classes`, `relations` and `values` list headings, or map each to the name of its class or property. With none of
    the three, each column's cells tell which it is.
    """

    table: str | PathLike[str]
    _: KW_ONLY
    sheet: str | None = None
    id: str | None = None
    label: str | None = None
    description: str | None = None
    classes: Columns | None = None
    relations: Columns | None = None
    values: Columns | None = None
    ignore: Sequence[str] | None = None
    separator: str | None = None


@dataclass(frozen=True)
class Column:
    """Examples from a column of their names; or from one that marks rows, by yes and no or by the word `is_`.

    A marked row has its name under `id`, by default `ID` or the first column.
    `others` takes the rows that say otherwise.
    """

    table: str | PathLike[str]
    column: str
    _: KW_ONLY
    sheet: str | None = None
    id: str | None = None
    is_: str | None = None
    others: bool = False
