"""An example plugin. It knows something that no table says: when one company's fiscal years begin."""

from typing import Annotated

from semantic_kernel.functions import kernel_function


class FiscalCalendar:
    @kernel_function(description="Gives the first and last day of a fiscal year. Call it before filtering on one.")
    def year_dates(self, year: Annotated[int, "The fiscal year, such as 2021 for FY21"]) -> str:
        return f"Fiscal year {year} runs from {year - 1}-09-01 to {year}-08-31."
