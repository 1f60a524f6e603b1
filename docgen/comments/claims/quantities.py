"""The numbers and units that a sentence states."""

import math
import re
from typing import NamedTuple

from docgen.comments.words import split
from docgen.patterns import late


class Unit(NamedTuple):
    """A unit, as a multiple of the base unit of what it measures."""

    name: str
    measures: str
    size: float

    def scaled(self, factor: float) -> "Unit":
        """Return the unit that is `factor` times as large."""
        size = self.size * factor
        known = (u for u in UNITS.values() if u.measures == self.measures and _near(u.size, size))
        return next(known, Unit(f"units of {factor:g} {self.name}", self.measures, size))

    def has_sibling(self, factor: float) -> bool:
        """Tell whether another unit is `factor` times as large."""
        other = self.scaled(factor)
        return other != self and other in UNITS.values()


_TABLE = {
    "time": {
        "nanoseconds nanosecond nanos nano ns": 1e-9,
        "microseconds microsecond micros usec": 1e-6,
        "milliseconds millisecond millis milli ms msec msecs": 1e-3,
        "seconds secs sec": 1,
        "minutes minute mins": 60,
        "hours hour hrs": 3600,
        "days day": 86400,
        "weeks week": 604800,
    },
    "data": {
        "bits": 1 / 8,
        "bytes": 1,
        "kilobytes kibibytes kb kib": 2**10,
        "megabytes mebibytes mb mib": 2**20,
        "gigabytes gibibytes gb gib": 2**30,
    },
    "length": {
        "millimetres millimeters mm": 1e-3,
        "centimetres centimeters cm": 1e-2,
        "metres meters": 1,
        "kilometres kilometers km": 1e3,
        "miles": 1609.344,
    },
    "mass": {"milligrams mg": 1e-3, "grams": 1, "kilograms kilos kg": 1e3, "tonnes": 1e6},
    "volume": {"millilitres milliliters ml": 1e-3, "litres liters": 1},
    "money": {"cents pence": 1e-2, "dollars euros": 1},
    "share": {"percent percentage pct": 1e-2, "fractions fraction ratio proportion": 1},
    "angle": {"degrees deg": math.pi / 180, "radians rad": 1},
    "frequency": {"hertz hz": 1, "kilohertz khz": 1e3, "megahertz mhz": 1e6},
}
UNITS = {
    word: Unit(words.split()[0], measures, size)
    for measures, units in _TABLE.items()
    for words, size in units.items()
    for word in words.split()
}
_AFTER_A_NUMBER = {"s": "seconds", "second": "seconds", "min": "minutes", "%": "percent"}
_SPELLED = "zero one two three four five six seven eight nine ten eleven twelve".split()
_NUMBER_WORDS = {word: n for n, word in enumerate(_SPELLED) if n != 1} | {"twice": 2, "twenty": 20}
_QUANTITY = late(
    r"(?<![\w.{^])(?<![A-Za-z]-)(-?\d+(?:[,_]\d{3})*(?:\.\d+)?(?:e-?\d+)?(?!\.?\d)"
    rf"|(?:{'|'.join(_NUMBER_WORDS)})\b)`?[ -]?(%|[a-z]+)?",
    re.IGNORECASE,
)
_LABEL = late(r"(?i)\b(?:rfc|pep|iso|version|java|python|jdk|section|step|issue|figure) ?$|#$")


class Quantity(NamedTuple):
    """A number in a sentence."""

    written: str
    value: float
    unit: Unit | None

    def equals(self, number: float) -> bool:
        """Tell whether a number in code is this quantity, in its unit or a related one."""
        if math.isclose(number, self.value):
            return True
        totals = (100 + self.value, 100 - self.value) if self.unit == UNITS["percent"] else ()
        if any(
            total and math.isclose(total, number * scale) for total in totals for scale in (1, 100)
        ):
            return True  # the factor that adds the share, or takes it off
        return bool(
            self.unit and number and self.value and self.unit.has_sibling(self.value / number)
        )


def _near(first: float, second: float) -> bool:
    """Allow for kilobytes of 1,000 bytes as well as 1,024."""
    return any(math.isclose(first, second * 1.024**n, rel_tol=1e-3) for n in range(-3, 4))


def quantities(text: str) -> list[Quantity]:
    """Return the numbers in a sentence, but no version, standard, "8-bit" or "3x"."""
    found = []
    for match in _QUANTITY.finditer(text):
        written, after = match[1], (match[2] or "").lower()
        value = _NUMBER_WORDS.get(written.lower())
        if after not in ("bit", "x") and not _LABEL.search(
            text[max(match.start() - 9, 0) : match.start()]
        ):
            number = float(re.sub("[,_]", "", written)) if value is None else value
            found.append(Quantity(written, number, UNITS.get(_AFTER_A_NUMBER.get(after, after))))
    return found


def units_in(text: str) -> set[Unit]:
    """Return the units that a sentence names, leaving out the names in it that are code."""
    words = re.findall(r"\b[a-z]+\b", re.sub(r"`[^`]*`", "", text).lower())
    found = {UNITS[word] for word in words if word in UNITS}
    return found | {quantity.unit for quantity in quantities(text) if quantity.unit}


def unit_of_name(name: str) -> Unit | None:
    """Return the unit in a name such as `timeout_ms` or `ofSeconds`, if it has just one."""
    words = [word.lower() for word in split(name)]
    found = {UNITS[word] for word in words if word in UNITS}
    if words[1:] and words[-1] == "s":
        found.add(UNITS["seconds"])
    return found.pop() if len(found) == 1 and "per" not in words else None
