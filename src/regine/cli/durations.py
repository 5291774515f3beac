"""Lengths of time, each in a unit that suits it."""

_UNITS = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}


def suitable_unit(seconds: float, longest: str = "days") -> tuple[str, float]:
    """The name and the length of the longest unit that the time has two of."""
    fitting = (unit for unit in _UNITS.items() if 2 * unit[1] <= min(seconds, 2 * _UNITS[longest]))
    return next(fitting, ("milliseconds", 0.001))


def duration(seconds: float) -> str:
    name, length = suitable_unit(seconds)
    return f"{rounded(seconds / length)} {name}"


def rounded(number: float, digits: int = 3) -> str:
    return f"{float(f'{number:.{digits}g}'):,.9f}".rstrip("0").rstrip(".")
