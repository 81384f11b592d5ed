"""The one lexicon: what words mean, whatever the table and whoever reads them.

plurals     `singular` and `plural`
scales      thousand, k, bn
currencies  their signs, codes and names
units       their spellings, and how they convert
periods     months, weekdays, years, quarters, and how long each period lasts
totals      labels that stand for all the others
"""

from askplot.language import currencies, periods, scales, totals, units
from askplot.language.plurals import is_plural, plural, singular

__all__ = ["currencies", "is_plural", "periods", "plural", "scales", "singular", "totals", "units"]
