"""Which analysis a question gets, and that its script is what ran."""

import pandas as pd
import pytest

from askplot import analyses, pipeline
from askplot.pipeline.analysing import analysis_plan

PHRASES = {
    "headline": ["sales last month, MoM and YoY", "KPIs for Q3 2025", "how did we do in March 2025?"],
    "change": [
        "why did sales drop in December 2025?",
        "waterfall of profit from 2024 to 2025 by channel",
        "how much of the growth in sales in 2025 came from Web?",
    ],
    "concentration": [
        "pareto of sales by product",
        "do the top 20% of customers account for 80% of revenue?",
        "how concentrated is profit across customers?",
    ],
    "customers": [
        "new vs returning customers by quarter",
        "how many customers did we lose in 2025?",
        "monthly churn rate",
    ],
    "repeat": ["repeat purchase rate by region", "how many customers only bought once?"],
    "cohorts": ["cohort analysis", "what share of 2024 customers came back in 2025?"],
    "missing": ["data quality report", "which columns have nulls?"],
    "duplicates": ["any duplicates?", "are there duplicate order ids"],
    "outliers": [
        "outliers in sales by category",
        "rows where profit is more than 2 standard deviations below the mean",
    ],
    "gaps": ["are any dates missing?"],
    "correlation": ["correlation heatmap", "what correlates most with profit?"],
    "regression": ["regress profit on sales", "how much does profit rise for each additional unit of sales?"],
    "difference": ["is the difference in sales between Web and Shop real?", "ANOVA of units by region"],
    "association": ["is channel independent of region?"],
    "interval": ["average sales by channel with error bars"],
    "growth": ["CAGR of sales from 2023 to 2025", "is there a significant trend in profit?"],
    "seasonality": ["are sales seasonal?"],
    "unusual": ["which months had unusual sales?", "anomalies in weekly profit"],
    "forecast": ["what will sales be next month?", "project profit for 2026"],
    "overview": ["any insights?"],
}
ORDINARY = [
    "sales by region",
    "top 5 products by sales",
    "sales this year vs last year",
    "month over month change in sales",
    "correlation between sales and profit",
    "scatter plot of profit against sales with a regression line",
    "how many customers bought in 2024 but not in 2025",
    "average sales by category, ignoring missing values",
    "sales trend by month",
    "which region grew the most in 2025?",
]


def planned(question, source):
    return analysis_plan(pipeline.Request(question), source.catalog())


@pytest.mark.parametrize(("name", "question"), [(name, each) for name, some in PHRASES.items() for each in some])
def test_a_question_gets_its_analysis(source, name, question):
    assert planned(question, source).query.analysis.name == name


@pytest.mark.parametrize("question", ORDINARY)
def test_an_ordinary_question_is_left_to_the_planner(source, question):
    assert planned(question, source) is None


@pytest.mark.parametrize(
    "question",
    ["forecast rainfall", "pareto of sales by product for zeppelins", "Kendall correlation of sales and units"],
)
def test_words_that_are_left_over_stop_an_analysis(shop, question):
    assert shop.ask(question).status in ("declined", "clarify")


def test_a_choice_of_figure_can_be_asked(shop):
    choices = shop.ask("what drove the change in 2025?").choices
    assert shop.ask(choices[0]).plan["chart"]["kind"] == "waterfall"


def test_the_words_of_a_figure_are_kept(source):
    handed = []

    def reader(words):
        handed.append(words)
        return analyses.Rest()

    analyses.plan_for("why did the average order value fall in 2025?", source.catalog(), reader)
    assert handed == ["average order value"]


@pytest.mark.parametrize("name", analyses.NAMES)
def test_the_script_gives_the_same_numbers(shop, name):
    answer, script = shop.ask(PHRASES[name][0]), {"__name__": "script"}
    exec(answer.code, script)
    pd.testing.assert_frame_equal(
        script["table"] if "table" in script else script["load"](), answer.table, check_dtype=False
    )
    assert ("fig" in script) == (answer.figure is not None)
