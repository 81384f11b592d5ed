"""Catches a join that would inflate a sum, a count or a mean."""

from __future__ import annotations

from itertools import takewhile

from sqlglot import exp

from askplot.catalog.words import mentions, stems
from askplot.checks.parsed import Query, Source, aliased, group_keys, own_nodes, window_of
from askplot.checks.repeats import Trail, cannot_repeat, repeats, trails, trails_of, value_columns
from askplot.checks.wording import listed
from askplot.core.errors import PlanError
from askplot.core.notes import Note

_COUNTS = (exp.Count, exp.CountIf)
_WEIGHED = (exp.Avg, exp.Median, exp.Quantile, exp.PercentileCont, exp.PercentileDisc, exp.Mode, exp.Corr)
_SPREADS = (exp.Stddev, exp.StddevPop, exp.StddevSamp, exp.Variance, exp.VariancePop)
_REMEDY = "Aggregate each table to the join key in a CTE of its own before joining, or filter with IN or EXISTS."


def check_joins(query: Query) -> list[Note]:
    notes = []
    for select in query.selects:
        every = list(trails(query, select))
        for aggregate in own_nodes(select) if len(every) > 1 else ():
            if _feels_repeats(aggregate):
                for term in _terms(aggregate):
                    notes += _Joined(query, select, aggregate, term, every).check()
    return notes


def counted_table(query: Query, select: exp.Select) -> str | None:
    """The table whose rows a COUNT(*) counts."""
    every = list(trails(query, select))
    certain = (trail for trail in every if cannot_repeat(query, trail))
    found = (trail for trail in every if repeats(query, select, [trail], query.conditions(select), []) is False)
    once = next(certain, None) or next(found, None)
    return once[-1][1].name if once and once[-1][1].table else None


def _feels_repeats(node: exp.Expr) -> bool:
    if not isinstance(node, (exp.Sum, *_COUNTS, *_WEIGHED, *_SPREADS)) or isinstance(node.this, exp.Distinct):
        return False
    select = node.find_ancestor(exp.Select)
    return not (
        window_of(node) and select and (select.args.get("group") or (node.this and node.this.find(exp.AggFunc)))
    )


def _terms(aggregate: exp.Expr) -> list[exp.Expr]:
    """In SUM(total - paid), the total may be repeated although each payment is not."""
    pending, terms = [aggregate.this or exp.Star()], []
    while pending:
        term = pending.pop().unnest()
        if isinstance(aggregate, exp.Sum) and isinstance(term, exp.Add | exp.Sub):
            pending += [part for part in (term.this, term.expression) if part.find(exp.Column)]
        else:
            terms.append(term)
    return terms


class _Joined:
    """One aggregate over joined rows."""

    def __init__(
        self, query: Query, select: exp.Select, aggregate: exp.Expr, term: exp.Expr, every: list[Trail]
    ) -> None:
        self.query, self.select, self.aggregate, self.every = query, select, aggregate, every
        self.argument = term
        self.read = [] if isinstance(aggregate, exp.CountIf) else trails_of(query, self.argument, every)
        # Not its own SQL, which an earlier check may have filled with cell values.
        self.sql = f"{aggregate.key.upper()}({', '.join(each.name for each in query.columns(self.argument)) or '*'})"

    def check(self) -> list[Note]:
        if isinstance(self.aggregate, _COUNTS) or (isinstance(self.aggregate, exp.Sum) and not self.read):
            return self._check_count()
        repeated = self._repeats(self.read) if self.read else False
        if repeated is None:
            return [
                Note("caution", f"The join may repeat rows of {_names(self.read)}, which would distort the result.")
            ]
        if not repeated:
            return self._overlap()
        once = self._once()
        if not once or not (self._is_per_unit() if isinstance(self.aggregate, exp.Sum) else self._is_meant_per_row()):
            effect = "count the same value several times" if isinstance(self.aggregate, exp.Sum) else "weigh some more"
            raise PlanError.about_schema(
                f"The join repeats rows of {_names(self.read)}, so {self.sql} would {effect}. {_REMEDY}"
            )
        columns = listed(column.name for column in self.query.columns(self.argument))
        return [
            Note("caution", f"{columns} counts once for each row of {_names(once[:1])}, not of {_names(self.read)}.")
        ]

    def _overlap(self) -> list[Note]:
        """An order's total under each of its products is right for each, and too much for all together."""
        if not (isinstance(self.aggregate, exp.Sum) and group_keys(self.select)) or self._is_per_unit():
            return []
        if not repeats(self.query, self.select, self.read, self._conditions(), keys=[]):
            return []
        text = (
            f"Some rows of {_names(self.read)} count in full in several groups, so the groups don't add up to a total."
        )
        return [Note("caution", text)]

    def _check_count(self) -> list[Note]:
        claimed = [trail for trail in self.every if self._is_called(trail[-1][1])]
        if self._keys_settle_the_count(claimed):
            return []
        once = self._once()
        if isinstance(self.argument, exp.Star):
            self._check_unmatched_rows(once)
        if not once and not self._is_self_join():
            raise PlanError.about_schema(
                f"The join pairs several rows of {_names(self.every)} with each other, so {self.sql} would count "
                f"combinations. Use COUNT(DISTINCT key). Or: {_REMEDY}"
            )
        if claimed and once and not set(claimed) & set(once) and not self._is_self_join():
            raise PlanError.about_schema(
                f"The join repeats rows of {_names(claimed)}, so {self.sql} would count rows of {_names(once[:1])}. "
                f"To count {_names(claimed)}, use COUNT(DISTINCT its key). Or name the column for what it counts."
            )
        if self.read and once and not set(self.read) & set(once):
            return [Note("caution", f"The count is of rows of {_names(once[:1])}, not of {_names(self.read)}.")]
        return []

    def _keys_settle_the_count(self, claimed: list[Trail]) -> bool:
        """What it counts can't repeat, so no scan need find out what else does."""
        certain = {trail for trail in self.every if cannot_repeat(self.query, trail)}
        outer = any(join.side for join in self.select.args.get("joins", ()))
        return not outer and all(certain & set(each or self.every) for each in (claimed, self.read))

    def _check_unmatched_rows(self, once: list[Trail]) -> None:
        """A customer with no orders still has one row after a LEFT JOIN."""
        sources = self.query.sources(self.select)
        keyed = {self.query.owner(column) for key in group_keys(self.select) for column in key.find_all(exp.Column)}
        for source, join in zip(sources[1:], self.select.args.get("joins", ()), strict=True):
            if join.side != "LEFT" or source in keyed or not (self._is_called(source) or self._is_child(source, once)):
                continue
            named = [column for column in join.find_all(exp.Column) if self.query.owner(column) is source]
            key = (named or [source.reference(each.name) for each in join.args.get("using") or ()] or [None])[0]
            if key and self.query.probe(
                self.select, "1", [*self._conditions(), f"{key.sql('duckdb')} IS NULL"], "LIMIT 1"
            ):
                raise PlanError.about_schema(
                    f"After a LEFT JOIN, COUNT(*) gives 1 where {source.name} has no row. Count its {key.name} instead."
                )

    def _is_child(self, source: Source, once: list[Trail]) -> bool:
        return bool(once) and once[0][0][1] is source

    def _conditions(self) -> list[str]:
        """What a row must meet to count: the WHERE, the aggregate's FILTER, and a CASE that gives it something."""
        conditions, text = self.query.conditions(self.select), self.query.text
        if isinstance(self.aggregate.parent, exp.Filter):
            conditions.append(text(self.aggregate.parent.expression.this))
        if isinstance(self.aggregate, exp.CountIf):
            conditions.append(text(self.argument))
        elif self.argument.find(exp.If):
            conditions.append(
                f"{text(self.argument)} {'<> 0' if isinstance(self.aggregate, exp.Sum) else 'IS NOT NULL'}"
            )
        return conditions

    def _repeats(self, read: list[Trail]) -> bool | None:
        return repeats(self.query, self.select, read, self._conditions(), group_keys(self.select))

    def _once(self) -> list[Trail]:
        """The tables of which each joined row is one row."""
        return [trail for trail in self.every if not self._repeats([trail])]

    def _is_called(self, source: Source) -> bool:
        """Whether the aggregate's alias, such as `order_count`, names the table."""
        alias = self.aggregate.find_ancestor(exp.Alias)
        subject = list(takewhile(lambda word: word not in ("per", "by"), stems(alias.alias))) if alias else []
        return source.table is not None and bool(subject) and set(stems(source.name)[-1:]) <= set(subject)

    def _is_self_join(self) -> bool:
        return len({trail[-1][1].name for trail in self.every}) < len(self.every)

    def _is_per_unit(self) -> bool:
        """A product's price, summed over the lines that ordered it, is revenue."""
        columns = [self.query.origin(column) for column in value_columns(self.argument)]
        return all(column and mentions(stems(column.name), "per_unit") for column in columns)

    def _is_meant_per_row(self) -> bool:
        """A mean over joined rows is meant if it starts from those rows, or is broken down by something of theirs."""
        if self.every[0] not in self.read:
            return True
        keys = [
            trail for key in group_keys(self.select) for trail in trails_of(self.query, self._meant(key), self.every)
        ]
        return any(trail not in self.read for trail in keys) and not any(
            column.additive for column in self.query.columns(self.argument)
        )

    def _meant(self, key: exp.Expr) -> exp.Expr:
        return (isinstance(key, exp.Column) and not self.query.owner(key) and aliased(key, self.select)) or key


def _names(read: list[Trail]) -> str:
    return listed(dict.fromkeys(trail[-1][1].name for trail in read))
