"""Tools for a client that would rather say what to compute than write the SQL for it."""

import json
from collections.abc import Callable
from typing import Annotated, Any

from semantic_kernel.functions import kernel_function

from askplot.core.errors import AskplotError, PlanError
from askplot.core.plain import json_schema
from askplot.core.plan import Plan
from askplot.core.query import Query


class QueryPlugin:
    def __init__(self, accept: Callable[[Plan], None]) -> None:
        self._accept = accept

    @kernel_function(description="The JSON Schema of a typed query, with what each field means.")
    def get_schema(self) -> str:
        return json.dumps(json_schema(Query), separators=(",", ":"))

    @kernel_function(description="Check and draw a typed query. askplot fills in joins, aggregates and the chart.")
    def run(
        self,
        query: Annotated[
            dict[str, Any], 'Such as {"measures": [{"column": "sales"}], "groups": [{"column": "region"}]}'
        ],
        chart: Annotated[dict[str, Any] | None, 'Only what should differ, such as {"kind": "pie"}'] = None,
    ) -> str:
        try:
            plan = Plan.from_dict({"query": query, "chart": chart})
        except AskplotError as error:  # it quotes only what the client sent
            raise PlanError.about_schema(str(error)) from None
        self._accept(plan)
        return "Drawn."
