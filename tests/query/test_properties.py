"""Random valid queries, against a calculation in pandas that shares no code with them."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from askplot.catalog import open_catalog
from askplot.checks import run_plan
from askplot.core.chart import Annotation, ReferenceLine
from askplot.core.errors import EmptyResultError, PlanError
from askplot.core.plan import Plan
from askplot.core.query import Baseline, Field, Filter, Group, Limit, Measure, Query, Share, Window
from askplot.query import plan_of, recompiled

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=120)


def _sales():
    random = np.random.default_rng(3)
    days = pd.Timestamp("2022-01-01") + pd.to_timedelta(random.integers(0, 900, 300), "D")
    frame = pd.DataFrame(
        {
            "day": days,
            "shop": random.choice(["Ash", "Elm", "Oak", None], 300),
            "kind": random.choice(["tea", "cake"], 300),
            "buyer": random.choice([f"B{n}x" for n in range(30)], 300),
            "amount": np.where(random.random(300) < 0.05, np.nan, random.uniform(-20, 90, 300)),
            "units": random.integers(1, 40, 300),
        }
    )
    return frame[~frame.day.dt.to_period("M").isin(pd.PeriodIndex(["2022-05", "2023-08"], freq="M"))]


SALES = _sales()
CATALOG = open_catalog({"sales": SALES.assign(day=SALES.day.dt.date)})
MONTH = Group(column="day", period="month")

GROUPS = {
    Group(column="shop"): SALES.shop,
    Group(column="kind"): SALES.kind,
    MONTH: SALES.day.dt.to_period("M").dt.start_time,
    Group(column="day", period="year"): SALES.day.dt.year,
    Group(column="day", period="week"): SALES.day.dt.to_period("W").dt.start_time,
    Group(column="day", period="weekday"): SALES.day.dt.day_name(),
    Group(column="day", period="fiscal_year"): SALES.day.dt.to_period("Y-MAR").dt.year - 1,
    Group(column="units", edges=(10, 25)): pd.cut(
        SALES.units, [0, 9, 24, 99], labels=["Under 10", "10 to 24", "25 or more"]
    ).astype(str),
}
FILTERS = {
    Filter(column="shop", values=("Ash", "Oak")): SALES.shop.isin(["Ash", "Oak"]),
    Filter(column="shop", values=("Elm",), exclude=True): SALES.shop != "Elm",
    Filter(column="amount", op=">", values=(10.5,)): SALES.amount > 10.5,
    Filter(column="units", op="between", values=(5, 30)): SALES.units.between(5, 30),
    Filter(column="day", period="weekday", values=(6, 7), exclude=True): SALES.day.dt.weekday < 5,
    Filter(column="buyer", op="starts", values=("b1",)): SALES.buyer.str.startswith("B1"),
    Filter(column="amount", op="<", than=Measure(column="units", aggregate="value")): SALES.amount < SALES.units,
}
MEASURES = {
    Measure(aggregate="count"): len,
    Measure(column="amount", aggregate="sum"): lambda rows: rows.amount.sum(min_count=1),
    Measure(column="amount", aggregate="mean"): lambda rows: rows.amount.mean(),
    Measure(column="units", aggregate="median"): lambda rows: rows.units.median(),
    Measure(column="units", aggregate="percentile", percentile=90): lambda rows: rows.units.quantile(0.9),
    Measure(column="buyer", aggregate="distinct"): lambda rows: rows.buyer.nunique(),
    Measure(column="units", aggregate="mode"): lambda rows: rows.units.mode().min(),
    Measure(column="units", aggregate="last"): lambda rows: rows.units.iloc[-1],
    Measure(aggregate="rate", where=(Filter(column="kind", values=("tea",)),)): lambda rows: (
        rows.kind == "tea"
    ).mean(),
    Measure(column="units", aggregate="mean", per=Group(column="buyer")): lambda rows: (
        rows.groupby("buyer").units.sum().mean()
    ),
    Measure(column="amount", weight=Field(column="units")): lambda rows: (
        (rows.amount * rows.units).sum(min_count=1) / (rows.units[rows.amount.notna()].sum() or np.nan)
    ),
    Measure(aggregate="ratio", parts=(Measure(column="amount"), Measure(column="units"))): lambda rows: (
        rows.amount.sum(min_count=1) / rows.units.sum()
    ),
}


@st.composite
def queries(draw):
    groups = draw(st.lists(st.sampled_from(list(GROUPS)), max_size=2, unique_by=lambda group: group.column))
    filters = draw(st.lists(st.sampled_from(list(FILTERS)), max_size=2, unique=True))
    query = Query(
        measures=(draw(st.sampled_from(list(MEASURES))),), groups=tuple(groups), filters=tuple(filters), fiscal_start=4
    )
    steps = [{}]
    if groups:
        steps += [
            {"share": Share(within=(0,) * (len(groups) - 1))},
            {"limit": Limit(count=2, within=(0,) * (len(groups) - 1))},
        ]
    if MONTH in groups:
        steps += [{"baseline": Baseline(against=against)} for against in ("previous", "year_earlier")]
        steps += [{"window": Window(kind="rolling", size=3)}] * 2
    return replace(query, **draw(st.sampled_from(steps)))


def by_pandas(query):
    rows = SALES[np.logical_and.reduce([np.ones(len(SALES), bool), *(FILTERS[test] for test in query.filters)])]
    figure, keys = MEASURES[query.measures[0]], [GROUPS[group][rows.index] for group in query.groups]
    parts = rows.groupby(keys) if keys else [((), rows)] * bool(len(rows))
    values = {key: value for key, part in parts if pd.notna(value := figure(part))}

    def months_back(key, count):
        at = query.groups.index(MONTH)
        return values.get((*key[:at], key[at] - pd.DateOffset(months=count), *key[at + 1 :]), np.nan)

    def fellows(key):
        return [value for other, value in values.items() if other[: len(key) - 1] == key[:-1]]

    if query.share:
        return {key: value / (sum(fellows(key)) or np.nan) for key, value in values.items()}
    if query.baseline:
        return {
            key: value - months_back(key, 1 if query.baseline.against == "previous" else 12)
            for key, value in values.items()
        }
    if query.window:
        return {key: np.nanmean([months_back(key, count) for count in range(3)]) for key in values}
    if query.limit:
        ranked = sorted(values, key=lambda key: (-values[key], key))
        return {key: values[key] for key in ranked if key in [k for k in ranked if k[:-1] == key[:-1]][:2]}
    return values


def numbers(plan):
    frame, keys = run_plan(plan, CATALOG).frame, len(plan.query.groups)
    return {tuple(row[:keys]): row[keys] for row in frame.itertuples(index=False, name=None) if pd.notna(row[keys])}


@SEEDED
@given(queries())
def test_the_numbers_are_those_that_pandas_gives(query):
    expected = {key: value for key, value in by_pandas(query).items() if pd.notna(value)}
    assume(expected and not (query.window and query.measures[0].parts))
    assert numbers(plan_of(query, CATALOG)) == pytest.approx(expected)


@SEEDED
@given(queries())
def test_a_plan_survives_json(query):
    plan = plan_of(query, CATALOG)
    assert Plan.from_dict(json.loads(json.dumps(plan.to_dict()))) == plan == recompiled(plan, CATALOG)


CHART_EDITS = st.fixed_dictionaries(
    {},
    optional={
        "kind": st.sampled_from(["bar", "line", "pie", "table", "heatmap"]),
        "title": st.text(max_size=12),
        "stack": st.just("percent"),
        "sort": st.just("z-a"),
        "highlighted": st.just(("Ash",)),
        "y_range": st.just((0, 5)),
        "lines": st.just((ReferenceLine(3),)),
        "annotations": st.just((Annotation("only Elm"),)),
        "facet": st.just("shop"),
    },
)


@SEEDED
@given(queries(), CHART_EDITS)
def test_no_edit_of_the_chart_changes_a_number(query, edits):
    plan = plan_of(query, CATALOG)
    try:
        edited = recompiled(replace(plan, chart=replace(plan.chart, **edits)), CATALOG)
    except PlanError as error:
        assert "chart" in str(error) and not isinstance(error, EmptyResultError)
    else:
        assert (edited.sql, edited.query, edited.reading) == (plan.sql, plan.query, plan.reading)
