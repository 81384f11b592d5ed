"""Units of measure: their spellings, and how they convert."""

from dataclasses import dataclass

from askplot.language.plurals import singular


@dataclass(frozen=True)
class Unit:
    symbol: str
    dimension: str
    size: float  # in the dimension's first unit


# For each dimension: a unit's symbol, its size, and its other spellings in lower case and singular.
_UNITS: dict[str, list[tuple[str, float, str]]] = {
    "time": [
        ("s", 1, "sec second"),
        ("ms", 0.001, "millisecond"),
        ("min", 60, "minute"),
        ("h", 3_600, "hr hrs hour"),
        ("days", 86_400, "day d"),
        ("weeks", 604_800, "week wk wks"),
        ("years", 31_557_600, "year yr yrs"),
    ],
    "length": [
        ("m", 1, "meter metre"),
        ("km", 1_000, "kilometer kilometre"),
        ("cm", 0.01, "centimeter centimetre"),
        ("mm", 0.001, "millimeter millimetre"),
        ("mi", 1_609.344, "mile"),
        ("ft", 0.3048, "foot"),
        ("in", 0.0254, "inch"),
    ],
    "mass": [
        ("kg", 1, "kilo kilogram"),
        ("g", 0.001, "gram"),
        ("mg", 1e-6, "milligram"),
        ("t", 1_000, "tonne ton"),
        ("lb", 0.45359237, "lbs pound"),
        ("oz", 0.028349523125, "ounce"),
    ],
    "volume": [("l", 1, "liter litre"), ("ml", 0.001, "milliliter millilitre"), ("m³", 1_000, "m3")],
    "area": [
        ("m²", 1, "m2 sqm"),
        ("km²", 1e6, "km2"),
        ("ha", 1e4, "hectare"),
        ("acres", 4_046.8564224, "acre"),
        ("sq ft", 0.09290304, "sqft"),
    ],
    "speed": [("km/h", 1, "kmh kph"), ("m/s", 3.6, ""), ("mph", 1.609344, ""), ("knots", 1.852, "knot")],
    "energy": [("kWh", 1, ""), ("Wh", 0.001, ""), ("MWh", 1e3, ""), ("GWh", 1e6, ""), ("TWh", 1e9, "")],
    "food energy": [("kcal", 1, "calorie")],
    "power": [("kW", 1, ""), ("MW", 1e3, ""), ("GW", 1e6, "")],
    "data": [("KB", 1, "kilobyte"), ("MB", 1e3, "megabyte"), ("GB", 1e6, "gigabyte"), ("TB", 1e9, "terabyte")],
    "concentration": [("ppm", 1, ""), ("ppb", 0.001, "")],
    "pulse": [("bpm", 1, "")],
    "celsius": [("°C", 1, "celsius")],  # degrees don't convert by a factor
    "fahrenheit": [("°F", 1, "fahrenheit")],
}
SPELLINGS = {
    spelling: Unit(symbol, dimension, size)
    for dimension, units in _UNITS.items()
    for symbol, size, others in units
    for spelling in (symbol.lower(), *others.split())
}
# A regular expression for a unit as it stands after a number in a cell.
PATTERN = (
    r"[%‰]|°[CF]?|[kcm]?m[²2³3]?|[km]?g|t|lbs?|oz|mi|(?:sq\.? ?)?ft|ha|m?[lL]|km/h|mph|[kMG]Wh?|[KMGT]B|ms|min|pcs"
)


def unit(word: str) -> Unit | None:
    """The unit that "km", "Kilometres" or "hrs" spells."""
    word = word.strip().lower()
    return SPELLINGS.get(word) or SPELLINGS.get(singular(word))


def factor(source: str, target: str) -> float | None:
    """What a figure in one unit is multiplied by to give it in another. None where they measure different things."""
    first, second = unit(source), unit(target)
    return first.size / second.size if first and second and first.dimension == second.dimension else None
