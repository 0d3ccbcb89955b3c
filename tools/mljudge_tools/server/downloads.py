"""Tables as CSV files."""

import csv
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse


def csv_response(name: str, rows: Iterable[Sequence[object]], bom: bool = True) -> HttpResponse:
    """A download in which no text is taken for a formula."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    if bom:
        response.write("\ufeff")  # Without it Excel reads the file in a legacy encoding.
    # Quotes keep a name in one cell where a spreadsheet splits at semicolons.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(value) for value in row] for row in rows)
    return response


def _inert(value: object) -> object:
    if not isinstance(value, str):
        return value
    return re.sub(r"(^|[;\t\r\n])(?=\s*[=+\-@])", r"\1'", value)
