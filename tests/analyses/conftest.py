import pandas as pd
import pytest

import askplot
from askplot.core.samples import SAMPLES
from askplot.pipeline import Source

ORDERS = SAMPLES / "review" / "orders.csv"


@pytest.fixture(scope="session")
def orders():
    return pd.read_csv(ORDERS, parse_dates=["Order Date"]).assign(
        month=lambda df: df["Order Date"].dt.strftime("%Y-%m"), year=lambda df: df["Order Date"].dt.year
    )


@pytest.fixture(scope="session")
def source():
    return Source(ORDERS)


@pytest.fixture
def shop(source):
    return askplot.Session(source, record=False)
