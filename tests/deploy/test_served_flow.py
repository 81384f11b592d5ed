"""`pf flow serve`, on each of its engines."""

import pytest
from tests.support.promptflow import PF, ROOT, VIZ_FLOW, pf_environment
from tests.support.servers import free_port
from tests.support.serving import serving

pytestmark = pytest.mark.slow


def serve(engine, **settings):
    port = free_port()
    command = [PF, "flow", "serve", "--source", VIZ_FLOW, "--engine", engine, "--skip-open-browser"]
    return serving([*command, "--host", "127.0.0.1", "--port", str(port)], port, cwd=ROOT, env=pf_environment(settings))


def ask(client, question, **inputs):
    response = client.post("/score", json={"question": question, **inputs})
    assert response.status_code == 200, response.text
    return response.json()


@pytest.fixture
def private(tmp_path):
    (tmp_path / "private.csv").write_text("city,amount\nMARKER,1\nOslo,2\n")
    return tmp_path / "private.csv"


@pytest.mark.parametrize("engine", ["flask", "fastapi"])
def test_by_default_only_the_sample_is_served(engine, private):
    with serve(engine) as client:
        first = ask(client, "top 5 states by number of workers", data="layoffs")
        assert first["status"] == "chart" and len(first["table"]) == 5
        assert ask(client, "amount by city", data=str(private))["status"] == "error"
        assert ask(client, "amount by city", model="any")["status"] == "error"
        assert client.post("/score", content="{not json").status_code == 400


@pytest.mark.parametrize("engine", ["flask", "fastapi"])
def test_a_caller_reaches_only_the_listed_data(engine, private, tmp_path):
    listed = tmp_path / "listed"
    listed.mkdir()
    (listed / "sales.csv").write_text("city,amount\nRome,3\nLima,4\n")
    with serve(engine, ASKPLOT_SERVED_DATA=listed) as client:
        for data in ("", "sales", ["sales.csv"]):
            assert {row["city"] for row in ask(client, "total amount by city", data=data)["table"]} == {"Rome", "Lima"}
        own_address = f"postgresql://127.0.0.1:{client.base_url.port}/db"
        for data in (str(private), "../private.csv", [str(private)], {"t": str(private)}, "-", own_address):
            answer = ask(client, "total amount by city", data=data)
            assert answer["status"] == "error" and "MARKER" not in str(answer) and "connect" not in answer["text"]
