from semantic_kernel.functions import kernel_function

from askplot import analyses
from askplot.core.errors import PlanError
from askplot.planners.kernel.manual import of_analysis


class AnalysesPlugin:
    @kernel_function(description=f"Explains an analysis: {' '.join(analyses.NAMES)}.")
    def describe(self, name: str) -> str:
        if name not in analyses.NAMES:
            raise PlanError.about_schema(f"There is no analysis {name!r}. There are: {', '.join(analyses.NAMES)}.")
        return of_analysis(name)
