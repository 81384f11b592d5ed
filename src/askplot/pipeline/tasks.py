"""What a model is given for a question."""

from askplot.llm import Model
from askplot.pipeline import conversing
from askplot.pipeline.remembering import examples_for
from askplot.pipeline.values import Retrieved
from askplot.planners.kernel import Task
from askplot.retrieval import retrieve
from askplot.styling import Style


def task_for(retrieved: Retrieved, style: Style, model: Model) -> Task:
    request, catalog = retrieved.request, retrieved.catalog
    question = request.asked or request.question
    return Task(
        question,
        catalog,
        retrieved.hints if question == request.question else retrieve(question, catalog),
        style,
        request.turns,
        examples_for(request, catalog, model),
        request.rejected,
        retrieved.style_rules,
        tuple(conversing.taught_words(request, catalog)),
        last=next((turn.plan for turn in reversed(request.turns) if turn.plan), None),
    )
