import pandas as pd
import pytest
from tests.support.endpoint import Endpoint, submit

import askplot


@pytest.fixture(autouse=True)
def no_certificates(monkeypatch, tmp_path):
    """Loading the machine's certificates would take a third of each test, and the endpoint speaks plain HTTP."""
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))


@pytest.fixture
def sales():
    return pd.DataFrame(
        {
            "city": ["Paris", "Lyon", "Nice", "Paris", "Lyon", "Paris"],
            "day": pd.to_datetime(["2023-01-05", "2023-02-05", "2023-03-05", "2024-01-05", "2024-02-05", "2024-03-05"]),
            "amount": [410, 230, 170, 520, 340, 630],
        }
    )


@pytest.fixture
def by_city():
    """A right plan for "amount by city", with any arguments changed."""
    sql = "SELECT city, sum(amount) AS total FROM sales GROUP BY city"
    return lambda **changes: submit(**{"sql": sql, "kind": "bar", "x": "city", "y": ["total"], **changes})


@pytest.fixture
def ask(sales):
    """Ask one question of a scripted model, and get the answer and the endpoint."""

    def run(script, question="amount by city", data=None, **options):
        with Endpoint(script) as server:
            return askplot.Session(data or {"sales": sales}, model=server.model(**options)).ask(question), server

    return run
