"""Few-shot examples: a large model's own verified answers, or for a small one, lessons that cover its misses."""

from askplot.core.plan import Turn
from askplot.optimizer.lessons import covering, lesson
from askplot.optimizer.search import MOST_EXAMPLES, MOST_LESSONS, Search, distinct


def search_examples(search: Search) -> None:
    (_cover_misses if search.best.prompt.short else _bootstrap)(search)


def _cover_misses(search: Search) -> None:
    """The first set is chosen from all the lessons, and each other from a random half."""
    lessons: list[Turn] = []
    missed: list[Turn] = []
    values = not search.trials.model.schema_only
    for outcome in search.training_outcomes():
        if not outcome.case.history and (turn := lesson(outcome, search.trials.session(outcome.case), values=values)):
            lessons.append(turn)
            missed += [turn] * (not outcome.is_good)
    for attempt in range(search.settings.breadth * search.settings.depth if lessons else 0):
        pool = search.random.sample(lessons, (len(lessons) + 1) // 2) if attempt else lessons
        search.consider_new("examples", search.with_examples(covering(pool, missed, MOST_LESSONS)))


def _bootstrap(search: Search) -> None:
    with search.gathering():
        for case in search.train:
            if case.answerable and not case.history and case.id not in search.verified:
                search.remember(search.trials.answer(search.best.prompt, case))
    pool = distinct([*search.verified.values(), *search.best.prompt.examples])
    for _ in range(search.settings.breadth * search.settings.depth if pool else 0):
        size = search.random.randint(1, min(MOST_EXAMPLES, len(pool)))
        search.consider_new("examples", search.with_examples(search.random.sample(pool, size)))
