"""Small seeded tables of a made-up company, for questions whose answers pandas can check."""

from functools import cache

import numpy as np
import pandas as pd

from askplot.catalog import Catalog, open_catalog
from askplot.checks import run_plan
from askplot.core.plan import Plan, Reply, Turn
from askplot.pipeline import Request
from askplot.pipeline.conversing import embedded_plan

_CUSTOMERS = [f"{first} {last}" for first in ("Ann", "Bob", "Cyd", "Dov") for last in ("Ray", "Lee", "Fox")]


@cache
def tables() -> dict[str, dict[str, pd.DataFrame]]:
    random = np.random.default_rng(7)

    def pick(values, rows=400):
        return random.choice(values, rows)

    orders = pd.DataFrame(
        {
            "order_id": range(1, 401),
            "order_date": pd.Timestamp("2021-01-01") + pd.to_timedelta(random.integers(0, 730 * 24, 400), "h"),
            "customer": pick(_CUSTOMERS),
            "product": pick(["Laptop", "Desk", "Chair", "Coffee Mug"]),
            "region": pick(["North", "South", "East", "West"]),
            "state": pick(["Texas", "Ohio", "Utah"]),
            "qty": random.integers(1, 60, 400),
            "revenue": random.uniform(10, 900, 400).round(2),
            "unit_price": random.uniform(2, 90, 400).round(2),
            "returned": pick([True, False]),
            "gift": pick([True, False]),
            "coupon": pick(["SPRING10", "VIP20", None]),
        }
    )
    teams = pd.DataFrame(
        {"team_id": [1, 2, 3, 4], "team_name": ["Alpha", "Beta", "Gamma", "Idle"], "budget": [50, 70, 20, 5]}
    )
    teams["city"] = ["Oslo", "Oslo", "Rome", "Rome"]
    staff = pd.DataFrame(
        {
            "staff_id": range(101, 161),
            "name": [f"{first}{last}" for first in ("Sam", "Dan", "Eli", "Ava", "Mia", "Tom") for last in "abcdefghij"],
            "team_id": pick([1, 2, 3], 60),
            "Gender": pick(["M", "F"], 60),
            "Age": random.integers(20, 65, 60),
            "AnnualSalary": random.integers(30, 200, 60) * 1000,
        }
    )
    places = ("France", "Spain", "Italy", "Poland")
    nations = pd.DataFrame(
        [(place, year) for place in places for year in range(2015, 2021)], columns=["country", "year"]
    )
    nations["population"] = random.integers(30, 70, 24) * 1_000_000
    nations["patents"] = random.integers(100, 9000, 24)
    world = nations.groupby("year", as_index=False)[["population", "patents"]].sum().assign(country="World")
    nations = pd.concat([nations, world], ignore_index=True)
    nations["literacy_rate"] = random.uniform(80, 99, 30).round(1)
    daily = pd.DataFrame(
        {"date": pd.date_range("2022-01-01", periods=90).date, "close": random.uniform(5, 9, 90).round(2)}
    )
    daily["steps"] = random.integers(2000, 15000, 90)
    poll = pd.DataFrame({"respondent_id": range(80), "How old are you?": pick(["18-29", "30-44", "45+"], 80)})
    for language in ("Python", "Rust", "Java"):
        poll[f"Which languages do you use? - {language}"] = pick([language, None], 80)
    airports = ["LAX", "PHX", "ORD"]
    flights = pd.DataFrame({"origin": pick(airports, 90), "destination": pick(airports, 90), "delay": range(90)})
    births = pd.DataFrame(
        {"name": ["Emma", "Noah"] * 4, "sex": ["F", "M"] * 4, "state": [*"AABBCCDD"], "n": range(5, 13)}
    )
    intake = pd.DataFrame(
        {"school": ["Law", "Arts", "Music"], "women": [30, 90, 12], "men": [70, 30, 4], "Total": [100, 120, 16]}
    )
    ledger = pd.DataFrame({"payee": ["Shop", "Boss", "Cafe"] * 4, "amount": [-20.5, 900.0, -4.2] * 4})
    baskets = orders[["order_id", "product", "customer", "qty"]]
    crimes = pd.DataFrame({"district": [1, 2, 2, 3] * 5, "district_name": ["Dock", "Mill", "Mill", "Park"] * 5})
    singles = {
        "baskets": baskets,
        "crimes": crimes,
        "orders": orders,
        "nations": nations,
        "daily": daily,
        "poll": poll,
        "flights": flights,
    }
    singles |= {"births": births, "intake": intake, "ledger": ledger, **_published(np.random.default_rng(8))}
    parties = pd.DataFrame({"party_id": [1, 2, 3], "party_name": ["Red", "Blue", "Green"]})
    council = {"party": parties, "seats": pd.DataFrame({"ward": list("abcdef"), "party": [1, 1, 2, 3, 1, 2]})}
    return {
        "council": council,
        "firm": {"staff": staff, "teams": teams},
        **{name: {name: frame} for name, frame in singles.items()},
    }


def _published(random) -> dict[str, pd.DataFrame]:
    """Tables in the shapes that publishers and apps give them."""

    def pick(values, rows):
        return random.choice(values, rows)

    def numbers(low, high, rows):
        return random.integers(low, high, rows)

    years, days = range(2011, 2021), pd.date_range("2023-01-01", periods=120).date
    cells = pd.MultiIndex.from_product([["Kenya", "Peru", "Nepal"], ["Exports", "Exports per capita"], years])
    trade = cells.to_frame(index=False, name=["country", "indicator", "year"]).assign(value=numbers(100, 9000, 60))
    cells = pd.MultiIndex.from_product([["Kenya", "Peru", "Nepal"], years])
    cases = cells.to_frame(index=False, name=["country", "year"]).assign(reported=numbers(100, 9000, 30))
    parks = cases.assign(area=np.repeat([580, 1285, 147], 10)).rename(columns={"reported": "visitors"})
    power = pd.DataFrame({"year": years} | {fuel: numbers(10, 900, 10) for fuel in ("coal", "gas", "solar", "wind")})
    votes = pd.DataFrame(
        {"year": years}
        | {f"{side} {what}": numbers(5, 90, 10) for side in ("Red", "Blue") for what in ("seats", "votes")}
    )
    votes["Total seats"] = votes["Red seats"] + votes["Blue seats"]
    amounts = np.where(np.arange(120) % 10, -numbers(3, 90, 120), 500)
    statement = pd.DataFrame({"date": np.sort(pick(days, 120)), "category": pick(["Food", "Travel"], 120)})
    till = pd.DataFrame({"receipt_id": numbers(1000, 1300, 600), "date": pick(days, 600), "price": numbers(2, 30, 600)})
    crashes = pd.DataFrame({"crash_type": pick(["Rear", "Side"], 90), "driver": pick(["Ann", "Bob", "Cyd"], 90)})
    crashes = crashes.assign(injured=numbers(0, 4, 90), zip=pick([98103, 98115], 90), insured=pick(["yes", "no"], 90))
    crashes["trip_hour"] = numbers(0, 24, 90)
    services = ["Wi-Fi", "Printing", "Books", "Wi-Fi; Books", "Books;Printing", "Printing; Wi-Fi; Books", None]
    weather = pd.DataFrame({"city": ["Oslo"] * 120 + ["Rome"] * 120, "date": [*days, *days]})
    return {
        "trade": trade,
        "cases": cases,
        "parks": parks,
        "power": power,
        "votes": votes,
        "statement": statement.assign(amount=amounts, balance=amounts.cumsum()),
        "till": till.assign(qty=numbers(1, 5, 600), item=pick(["Tea", "Cake", "Soup"], 600)),
        "crashes": crashes,
        "visits": pd.DataFrame({"branch": pick(["Central", "Harbour"], 70), "services": pick(services, 70)}),
        "weather": weather.assign(temp_min=numbers(-9, 9, 240), temp_max=numbers(10, 30, 240)),
        "turnout": pd.DataFrame({"year": years, "turnout_pct": random.uniform(50, 80, 10).round(1)}),
        "runners": pd.DataFrame({"name": _CUSTOMERS, "time_minutes": numbers(20, 60, 12), "age": numbers(18, 70, 12)}),
        "census": pd.DataFrame({"town": ["Ash", "Elm", "Oak"], "pop2010": [410, 95, 230], "pop2020": [380, 160, 260]}),
        "outbreak": weather[["city", "date"]].assign(cases=np.outer([1, 2], numbers(1, 50, 120).cumsum()).ravel()),
        "lines": pd.DataFrame(
            {
                "order_id": np.repeat(range(7000, 7012), 3),
                "item": ["Tea", "Cake", "Soup"] * 12,
                "order_total": np.repeat(np.arange(20.5, 32), 3),
            }
        ),
        "states": pd.DataFrame({"state": ["S01", "S02", "S03"], "name": ["Ash", "Elm", "Oak"], "births": [7, 9, 4]}),
        "rides": pd.DataFrame({"started_at": (starts := pd.date_range("2023-01-01", periods=40, freq="7h"))}).assign(
            ended_at=starts + pd.to_timedelta(numbers(60, 3000, 40), "s"),
            price=np.where(np.arange(40) % 4, numbers(2, 30, 40), 0),
            depth=numbers(1, 90, 40),
        ),
        "deaths": pd.DataFrame(
            [
                (cause, year, n + year % 7)
                for cause, n in (("All causes", 900), ("Cancer", 300), ("Stroke", 200), ("Flu", 40))
                for year in years
            ],
            columns=["cause", "year", "died"],
        ),
        "podium": pd.DataFrame(
            {"team": ["Ash", "Elm", "Oak"], "gold medals": [4, 1, 0], "silver medals": [1, 7, 2], "Total": [5, 8, 2]}
        ),
    }


def frame(name: str) -> pd.DataFrame:
    return next(source[name] for source in tables().values() if name in source)


@cache
def catalog(source: str) -> Catalog:
    return open_catalog(tables()[source])


def converse(source: str | Catalog, *questions: str) -> Plan | Reply:
    """The outcome of the last question."""
    turns = ()
    for question in questions:
        request = Request(question, turns=turns, words=None)
        outcome = embedded_plan(request, catalog(source) if isinstance(source, str) else source)
        answered = isinstance(outcome, Plan)
        turns += (Turn(question, outcome) if answered else Turn(question, None, outcome.status, "", outcome.choices),)
    return outcome


def picking(source: str | Catalog, *questions: str) -> tuple[str, ...]:
    """The questions, and the first choice if the planner is unsure of the last."""
    outcome = converse(source, *questions)
    return questions if isinstance(outcome, Plan) else (*questions, outcome.choices[0])


def gist(outcome: Plan | Reply) -> str:
    """An outcome in one line: "bar: Title [subtitle]", or the status of a reply."""
    if isinstance(outcome, Reply):
        return outcome.status
    chart = outcome.chart
    return f"{chart.kind}: {chart.title}" + (f" [{chart.subtitle}]" if chart.subtitle else "")


def rows(source: str | Catalog, *questions: str) -> list[tuple]:
    outcome = converse(source, *questions)
    assert isinstance(outcome, Plan), outcome
    result = run_plan(outcome, catalog(source) if isinstance(source, str) else source)
    return list(result.frame.itertuples(index=False, name=None))
