from typing import Any, get_args

from semantic_kernel.functions import kernel_function

from askplot.core.chart import ChartKind
from askplot.core.errors import PlanError
from askplot.styling import Style


class StylingPlugin:
    def __init__(self, style: Style) -> None:
        self._style = style

    @kernel_function(description="Rules for a chart kind.")
    def get_rules(self, kind: str) -> str:
        known: tuple[Any, ...] = get_args(ChartKind)
        if kind not in known:
            raise PlanError.about_schema(f"There is no chart kind {kind!r}. The kinds are {', '.join(known)}.")
        return "\n".join(f"- {rule.sentence}" for rule in self._style.rules(known[known.index(kind)]))
