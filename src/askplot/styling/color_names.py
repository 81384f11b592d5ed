"""Colours as people name them."""

import re

_HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")
# Shades that print well beside each other and show on white, where CSS's own are garish.
_NAMED = {
    **{"red": "#D1342F", "orange": "#E8801A", "yellow": "#F0C929", "green": "#2E8B47", "blue": "#1F6FC0"},
    **{"purple": "#7B4BA8", "pink": "#E87DAE", "brown": "#8B5A33", "black": "#222222", "white": "#E9E6DF"},
    **{"grey": "#A6A6A6", "gray": "#A6A6A6", "silver": "#C0C0C0", "charcoal": "#3F464D", "slate": "#64748B"},
    **{"navy": "#14306B", "teal": "#12857F", "turquoise": "#30BFB5", "cyan": "#22B8D6", "aqua": "#22B8D6"},
    **{"indigo": "#4640A0", "violet": "#8F5BD1", "lavender": "#B7A3E0", "lilac": "#C3A2D0", "plum": "#7D3C6B"},
    **{"magenta": "#C72C8E", "fuchsia": "#C72C8E", "maroon": "#7A1F2B", "burgundy": "#7A1F3D", "crimson": "#C0183A"},
    **{"scarlet": "#E02D1B", "coral": "#F2745F", "salmon": "#F08A78", "peach": "#F7B490", "rose": "#E5788F"},
    **{"gold": "#D4A514", "amber": "#F0A30A", "mustard": "#CFA11E", "bronze": "#B0763A", "copper": "#B8693A"},
    **{"lime": "#8CC63F", "olive": "#77802B", "mint": "#7FD1AE", "emerald": "#12966A", "rust": "#B04A1E"},
    **{"beige": "#D9C7A3", "tan": "#C9A577", "cream": "#EBDDB5", "khaki": "#B8AB73", "cinnamon": "#B5651D"},
    **{"navy blue": "#14306B", "sky blue": "#6CB8E8", "royal blue": "#2A52BE", "steel blue": "#4682B4"},
    **{"baby blue": "#9CCBEE", "forest green": "#1F6334", "lime green": "#8CC63F", "olive green": "#77802B"},
    **{"sea green": "#2E8B67", "mint green": "#7FD1AE", "hot pink": "#F0479B", "burnt orange": "#C4561A"},
}
_SHADES = {"light": 0.5, "lighter": 0.5, "pale": 0.6, "pastel": 0.5, "soft": 0.3, "muted": 0.3, "bright": 0.0}
_SHADES |= {"dark": -0.4, "darker": -0.4, "deep": -0.3}
COLOR_PATTERN = rf"(?:{_HEX.pattern}|(?:(?:{'|'.join(_SHADES)})[ -]?)?(?:{'|'.join(sorted(_NAMED, key=len)[::-1])}))"


def color_named(name: str) -> str | None:
    """ "#RRGGBB" for a name such as "dark green", or for a hex code."""
    name = " ".join(name.lower().replace("-", " ").split())
    if _HEX.fullmatch(name):
        return (name if len(name) == 7 else "#" + "".join(digit * 2 for digit in name[1:])).upper()
    for shade, amount in _SHADES.items():
        if name.startswith(shade) and (base := _NAMED.get(name.removeprefix(shade).strip())):
            return tint(base, amount)
    return _NAMED.get(name)


def tint(color: str, amount: float) -> str:
    """The colour mixed with this share of white, or of black where it is negative."""
    toward = 255 if amount > 0 else 0
    return "#" + bytes(round(part + (toward - part) * abs(amount)) for part in bytes.fromhex(color[1:])).hex().upper()
