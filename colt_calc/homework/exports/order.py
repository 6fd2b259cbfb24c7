"""Put attempts in order, by number or by full date."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from dateutil import parser

from colt_calc.homework.exports.words import Role, plain

# How the months begin in German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = {
    "jan": "jan|jän|ene|gen", "feb": "feb|f[ée]v", "mar": "mar[czsç]|mär|maa|mrt", "apr": "a[pvb]r",
    "may": "ma[iy]|mag|mei", "jun": "jun|juin|giu", "jul": "jul|juil|lug", "aug": "aug|ao[ûu]|ago",
    "sep": "se[pt]", "oct": "o[ckt]t|out", "nov": "nov", "dec": "d[eéi]c|dez",
}  # fmt: skip
_FILLERS = r"\b(?:de|um|uhr|à|a las|às|alle|ore|om)\b"
_NUMERIC_DATE = r"(?<![0-9/.:-])([0-9]{1,2})([/.-])([0-9]{1,2})\2[0-9]{2,4}\b"
_ZONE = r"(?<=[ 0-9])(?![ap]m)(?!utc|gmt)[a-z]{2,4}t$|\b[ecmp]t$"
# dateutil fills in whatever a text leaves out. Two readings that agree owe nothing to that.
_GAP_FILLERS = datetime(2000, 1, 1), datetime(2004, 12, 28, 23, 59)


class Chronology:
    """Reads the times of one file, which all have their day and month the same way round."""

    def __init__(self, times: Iterable[str]) -> None:
        self._day_first = {True, False}
        for date in filter(None, (re.search(_NUMERIC_DATE, text) for text in times)):
            if int(date[1]) > 12 or date[2] == ".":
                self._day_first.discard(False)
            if int(date[3]) > 12:
                self._day_first.discard(True)

    def order(self, attempts: Sequence[Mapping[Role, str]]) -> Sequence[int] | None:
        """Return the places of the attempts, earliest first, if there is one sure order."""
        if len(attempts) < 2:
            return range(len(attempts))
        role: Role
        for role in ("attempt", "end", "start", "time"):
            texts = [plain(fields.get(role, "")) for fields in attempts]
            with suppress(ValueError, TypeError, ArithmeticError):
                readings = [list(map(Decimal, texts))] if role == "attempt" else self._times(texts)
                orders = {_sorted_places(keys) for keys in readings}
                if len(orders) == 1 and (found := orders.pop()):
                    return found
        return None

    def _times(self, texts: Sequence[str]) -> list[Sequence[datetime]]:
        """Return each way in which the texts can be read as full dates."""
        # The name of a time zone, which may mean several, makes no difference if all share it.
        if len({zone and zone[0] for zone in (re.search(_ZONE, text) for text in texts)}) == 1:
            texts = [re.sub(_ZONE, "", text) for text in texts]
        readings = []
        for way in self._day_first:
            early, late = ([_time(text, way, gaps) for text in texts] for gaps in _GAP_FILLERS)
            if [time.date() for time in early] != [time.date() for time in late]:
                raise ValueError("a date is not whole")
            readings += [early, late]
        return list(readings)


def _sorted_places(keys: Sequence[Any]) -> tuple[int, ...] | None:
    is_tied = len(set(keys)) < len(keys)
    return None if is_tied else tuple(sorted(range(len(keys)), key=keys.__getitem__))


def _time(text: str, day_first: bool, gaps: datetime) -> datetime:
    text = re.sub(r"^[^\W\d]+,", "", text)  # the day of the week
    text = re.sub(r"\b([ap])\. ?m\.", r"\1m", re.sub(_FILLERS, " ", text))
    for month, starts in _MONTHS.items():
        text = re.sub(rf"\b(?:{starts})[^\W\d]*\.?", month, text)
    # dateutil reads GMT+1 as POSIX does, an hour behind.
    text = re.sub(r"(?:gmt|utc)(?=[+-])", " ", text).upper()
    day_first = day_first and not re.match(r"\s*[0-9]{4}", text)
    return parser.parse(text, default=gaps, dayfirst=day_first, tzinfos=_zone)


def _zone(name: str | None, offset: int | None) -> int | None:
    """Take only a stated offset. dateutil would also take the names of this machine's own zone."""
    if name and offset is None:
        raise ValueError("a time zone is not known")
    return offset
