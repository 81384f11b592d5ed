"""Several answers as one page to send, from a file that can be run again on next month's data.

report   the entries, and the file that stores them
page     the answers, as HTML and PDF
"""

from askplot.reports.page import Page
from askplot.reports.report import Report

__all__ = ["Page", "Report"]
