"""The one lexicon: what words mean, whatever the table and whoever reads them.

plurals     `singular` and `plural`
scales      thousand, k, bn
currencies  their signs, codes and names
units       their spellings, and how they convert
periods     months, weekdays, years, quarters, and how long each period lasts
places      countries and US states
spelling    text without case, accents or punctuation
totals      labels that stand for all the others
"""

from askplot.language import currencies, periods, places, scales, totals, units
from askplot.language.plurals import is_plural, plural, singular

__all__ = ["currencies", "is_plural", "periods", "places", "plural", "scales", "singular", "totals", "units"]
