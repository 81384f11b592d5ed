"""Currencies: their signs, codes and names."""

from askplot.language.plurals import singular

SIGNS = tuple("$€£¥₹₩₽₺₪₱฿")
CODES = tuple("USD EUR GBP CHF JPY CAD AUD NZD INR CNY SEK NOK DKK PLN BRL MXN ZAR HKD SGD KRW CZK HUF AED".split())  # noqa: SIM905
# Lower case and singular. A pound may be a weight too.
NAMES = {
    **{"dollar": "$", "usd": "$", "euro": "€", "eur": "€", "pound": "£", "gbp": "£"},
    **{"yen": "¥", "jpy": "¥", "rupee": "₹", "inr": "₹"},
}
# A regular expression for a currency as it stands beside a number.
PATTERN = rf"(?:US|NZ|HK|[ACRS])?\$|[{''.join(SIGNS[1:])}￥]|{'|'.join(CODES)}|kr\.?|zł|Kč|Rs\.?|円|元"


def sign(word: str) -> str | None:
    """ "$" for "$", "USD" or "dollars"."""
    return word if word in SIGNS else NAMES.get(singular(word.lower()))


def is_currency(unit: str | None) -> bool:
    return unit is not None and (unit in SIGNS or unit in CODES or unit.endswith("$"))
