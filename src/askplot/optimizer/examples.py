"""Bootstrapped few-shot examples: the planner's own verified answers, in sets chosen by random search."""

from askplot.optimizer.search import MOST_EXAMPLES, Search, distinct


def search_examples(search: Search) -> None:
    with search.gathering():
        for case in search.train:
            if case.answerable and not case.history and case.id not in search.verified:
                search.remember(search.trials.answer(search.best.prompt, case))
    known = distinct([*search.verified.values(), *search.best.prompt.examples])
    pool = [turn for turn in known if turn not in search.fixed]
    for _ in range(search.settings.breadth * search.settings.depth if pool else 0):
        size = search.random.randint(1, min(MOST_EXAMPLES, len(pool)))
        prompt = search.with_examples(search.random.sample(pool, size))
        if all(prompt != candidate.prompt for candidate in search.tried):
            search.consider("examples", prompt)
