"""A whole query in words: as its reading, as a question, as a title, and as steps."""

from __future__ import annotations

from askplot.core.chart import Chart
from askplot.core.notes import Note
from askplot.core.query import Measure
from askplot.query import scope, wording
from askplot.query.resolved import Resolved
from askplot.query.wording import capital, listed

_VERBS = {"sum": "added up", "mean": "averaged", "median": "took the median of"}
_VERBS |= {"min": "took the minimum of", "max": "took the maximum of"}
_DRAWN = {"scatter": "scatter plot of ", "histogram": "histogram of ", "box": "box plot of ", "map": "map of "}


def reading(resolved: Resolved) -> str:
    """One sentence: what was computed, from which table."""
    query = resolved.query
    tables = listed(
        list(dict.fromkeys([resolved.table, *scope.tables_of(*query.measures, *query.groups, *query.filters)]))
    )
    return f"{capital(question(resolved))}{_order(resolved)}, from {tables}."


def question(resolved: Resolved, chart: Chart | None = None) -> str:
    """With the `chart`, rows that are drawn as they are say how."""
    tests = resolved.query.filters
    drawn = _DRAWN.get(chart.kind, "") if chart and resolved.query.is_raw else ""
    return drawn + subject(resolved) + (f", for {wording.conditions(resolved, tests)}" if tests else "")


def subtitle(resolved: Resolved) -> str:
    return capital("; ".join(wording.condition(resolved, test) for test in resolved.query.filters))


def figures(resolved: Resolved) -> str:
    query = resolved.query
    if any(group.measures for group in query.groups) and resolved.members:
        return wording.of_members(resolved)
    return listed(list(dict.fromkeys(wording.figure(resolved, measure) for measure in query.measures)))


def subject(resolved: Resolved) -> str:
    """What is shown, by what."""
    query, limit = resolved.query, resolved.query.limit
    groups = [group for group in query.groups if resolved.members or not group.measures]
    names = [wording.group(resolved, group) for group in groups]
    if not query.measures:
        return listed([wording.things(resolved, group) for group in groups])
    what = figures(resolved)
    if query.rank and query.rank.members and groups:
        members = listed(list(map(str, query.rank.members)))
        return f"rank of {members} among {wording.things(resolved, groups[0])} by {what}"
    if limit is None or (limit.count is None and not groups):
        within = [wording.group(resolved, query.groups[n]) for n in query.share.within] if query.share else []
        names = [name for name in names if name not in within]
        return what + f" by {listed(names)}" * bool(names) + f" within each {listed(within)}" * bool(within)
    apart = [query.groups[n] for n in limit.within]
    ranked = [query.groups[limit.of]] if limit.of is not None else [group for group in groups if group not in apart]
    others = [wording.group(resolved, group) for group in groups if group not in ranked[:1]]
    things = wording.things(resolved, ranked[0]) if ranked else wording.rows(resolved, resolved.table)
    if limit.count is None:
        head = f"{what} by {listed(names)}"
        return head if limit.end == "top" else f"{head}, lowest first"
    end = f"top and bottom {limit.count}" if limit.end == "both" else f"{limit.end} {limit.count}"
    end += f" (after the first {limit.skip})" * bool(limit.skip)
    tail = f", {'in each' if apart else 'by' if limit.of is not None else 'with'} {listed(others)}" if others else ""
    return f"{end} {things} by {what}{tail}"


def steps(resolved: Resolved) -> tuple[str, ...]:
    query = resolved.query
    tables = scope.tables_of(*query.measures, *query.groups, *query.filters)
    done = [f"Read {resolved.table}."]
    done += [
        f"Joined {join.table} on {join.relation.column}."
        for join in scope.joins(resolved.catalog, resolved.table, tables, query.via)
    ]
    if query.filters:
        done.append(f"Kept only: {'; '.join(wording.condition(resolved, test) for test in query.filters)}.")
    done += _computation(resolved)
    if query.limit and query.limit.count:
        ends = {"top": "highest", "bottom": "lowest", "both": "highest and lowest"}
        done.append(f"Kept the {query.limit.count} {ends[query.limit.end]}.")
    return tuple(done)


def computed(resolved: Resolved) -> Note:
    """Says above all whether rows were counted or a column was summed."""
    return Note("computed", " ".join(_computation(resolved)))


def _order(resolved: Resolved) -> str:
    order = resolved.query.order
    if order is None or not resolved.query.groups:
        return ""
    by = wording.measure(resolved, order.measure) if order.measure else order.by
    return f", in {'descending' if order.descending else 'ascending'} order of {by}"


def _computation(resolved: Resolved) -> list[str]:
    query = resolved.query
    groups = [group for group in query.groups if not group.measures]
    keys = listed([wording.group(resolved, g) + f" of {g.column}" * bool(g.period) for g in groups])
    if not query.measures:
        return [f"Listed each {keys}."]
    if query.is_raw:
        names = listed([measure.column or wording.field(resolved, measure) for measure in query.measures])
        done = [f"Showed each row's own {names}; nothing was added up or averaged."]
    else:
        each = listed(list(dict.fromkeys(_done(resolved, measure) for measure in query.measures)))
        done = [capital(each) + f" for each {keys}".rstrip("?.") * bool(keys) + "."]
    if query.share:
        within = [wording.group(resolved, query.groups[n]) for n in query.share.within]
        done.append(f"Divided each by the total{f' for its {listed(within)}' * bool(within)}.")
    if query.window:
        rolling = f"Averaged the figures that there are for the last {query.window.size} periods of the calendar."
        done.append(rolling if query.window.kind == "rolling" else "Accumulated that from the first period.")
    if query.baseline:
        done.append(f"Set each against {wording.baseline(resolved)}.")
    return done


def _done(resolved: Resolved, measure: Measure) -> str:
    if measure.metric:
        return f"computed {measure.metric} as {scope.metric_of(resolved.catalog, measure).sql}"
    only = f" with {wording.conditions(resolved, measure.where)}" if measure.where else ""
    if measure.aggregate == "rate":
        return f"divided the rows{only} by all the rows where that is known"
    if measure.aggregate == "count" and not measure.per:
        return f"counted the rows of {measure.table}{only}"
    if measure.aggregate == "distinct" and measure.column:
        return f"counted the different values of {measure.column}{only}"
    if measure.column and measure.aggregate in _VERBS and measure.each in (None, "max") and not measure.weight:
        once = f", once for each {measure.per.column}" if measure.per else ""
        return f"{_VERBS[measure.aggregate]} {measure.column}{only}{once}"
    return f"computed the {wording.measure(resolved, measure)}"
