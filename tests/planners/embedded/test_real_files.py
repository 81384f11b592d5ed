"""Wordings that exports and published tables invite. The numbers are those that pandas gives."""

import numpy as np
import pandas as pd
import pytest
from tests.support.company import converse, gist, picking, rows

from askplot.catalog import open_catalog
from askplot.core.query import Group, Measure, Query
from askplot.query import plan_of

RANDOM = np.random.default_rng(3)
PEOPLE = pd.DataFrame(
    {
        "town": RANDOM.choice(["Avon", "Brill", "Corby"], 60),
        "age": RANDOM.permutation(60) + 20,
        "personal_income": RANDOM.integers(1_000, 90_000, 60),
    }
)


def ask(frame, question, name="t"):
    catalog = open_catalog({name: frame})
    return rows(catalog, *picking(catalog, question))


def test_a_person_is_no_personal_income():
    assert ask(PEOPLE, "what is the town of the youngest person")[0] == (PEOPLE.town[PEOPLE.age.idxmin()], 20)


def test_ranked_rows_may_share_a_label():
    oldest = PEOPLE.nlargest(5, "age")
    assert ask(PEOPLE, "list the towns of the 5 oldest people") == list(zip(oldest.town, oldest.age, strict=True))


def test_older_is_about_the_age():
    assert ask(PEOPLE, "total personal income of those 65 and older") == [
        (PEOPLE.personal_income[PEOPLE.age >= 65].sum(),)
    ]


def test_one_telling_word_finds_a_long_label():
    causes = ["Influenza (Flu) and Pneumonia (J09-J18)", "Diseases of Heart (I00-I09)", "Accidents (V01-X39)"]
    frame = pd.DataFrame({"district": [*"AAABBB"], "cause": causes * 2, "deaths": [5, 70, 11, 8, 90, 13]})
    assert dict(ask(frame, "flu deaths by district")) == {"A": 5, "B": 8}


def test_pieces_are_counted_by_their_quantity():
    frame = pd.DataFrame({"item": ["Lamp", "Desk"] * 10, "quantity": range(1, 21), "price": [9.5, 80.0] * 10})
    assert ask(frame, "how many lamps did we sell") == [(100,)]


def test_hours_are_a_duration_that_is_kept_in_minutes():
    frame = pd.DataFrame({"project": ["Roof", "Wall"] * 4, "Duration (min)": [30, 60, 90, 120] * 2})
    assert dict(ask(frame, "total hours by project")) == pytest.approx({"Roof": 4, "Wall": 6})


def test_a_word_of_the_question_picks_the_date():
    frame = pd.DataFrame(
        {
            "filed": pd.to_datetime(["2019-03-01", "2019-05-02", "2020-01-15", "2020-02-11"]),
            "approved": pd.to_datetime(["2021-03-01", "2022-05-02", "2022-01-15", "2022-02-11"]),
        }
    )
    assert ask(frame, "how many approvals were there in 2022", "approvals") == [(3,)]


@pytest.mark.parametrize("question", ["shipping cost by town", "average cost of living"])
def test_a_verb_used_as_a_noun_is_not_passed_over(question):
    assert gist(converse(open_catalog({"t": PEOPLE[["town", "age"]]}), question)) in ("clarify", "declined")


def test_breakdowns_that_are_not_crossed_each_use_the_others_total():
    frame = pd.DataFrame(
        {
            "age": ["Total", "Young", "Old", "Total", "Total"],
            "region": ["Total", "Total", "Total", "East", "West"],
            "visits": [100, 60, 40, 30, 70],
        }
    )
    catalog = open_catalog({"t": frame})
    plan = plan_of(
        Query(measures=(Measure(column="visits", aggregate="max"),), groups=(Group(column="region"),)), catalog
    )
    assert dict(catalog.engine.rows(plan.sql)) == {"East": 30, "West": 70}


def test_the_amounts_in_a_column_that_also_holds_rates_add_up():
    frame = pd.DataFrame(
        {
            "shop": [*"ABCABC"],
            "variable": ["Total sales"] * 3 + ["Growth rate"] * 3,
            "value": [300, 120, 80, 3.5, 1.2, 8.1],
        }
    )
    assert ask(frame, "value for the variable total sales") == [(500,)]
