import re
from pathlib import Path

import pytest
from tests.support.web import Visitor, serving

TOKEN = "a-long-enough-secret"


@pytest.fixture(scope="module")
def client():
    with serving(upload_mb=1, max_files=2) as client:
        yield client


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:9000", "origin": "http://localhost:9000"}, 201),
        ({"host": "[::1]:9000"}, 201),
        ({"host": "example.invalid"}, 403),
        ({"host": "localhost.example.invalid:80"}, 403),
        ({"host": "localhost:9000", "origin": "http://localhost:9001"}, 403),
        ({"origin": "https://example.invalid"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(client, headers, status):
    assert client.post("/api/conversations", headers=headers).status_code == status


def test_a_token_guards_the_api_under_any_name():
    with serving(token=TOKEN) as client:

        def status(path, token=None, **headers):
            sent = {"host": "charts.example.invalid", **headers} | (
                {"authorization": b"Bearer " + token} if token else {}
            )
            return client.get(path, headers=sent).status_code

        assert [status("/api/server", token) for token in (None, b"wrong", b"\xe9", TOKEN.encode())] == [401] * 3 + [
            200
        ]
        assert status("/api/server", TOKEN.encode(), origin="https://example.invalid") == 403
        assert (status("/"), status("/health")) == (200, 200)


def test_uploads_are_limited_singly_together_and_in_number(client):
    def rows(megabytes):
        return "a,b\n" + f"{'x' * 97},1\n" * int(megabytes * 10_000)

    visitor = Visitor(client, {"first.csv": rows(0.6)})
    for files in ({"big.csv": rows(1.2)}, {"second.csv": rows(0.6)}, {"b.csv": rows(0.01), "c.csv": rows(0.01)}):
        assert visitor.upload(files).status_code == 413
    assert visitor.table_names() == ["first"]


def test_a_body_of_undeclared_length_is_limited_too(client):
    chunks = iter([b'{"question": "', b"x" * 70_000, b'"}'])
    response = Visitor(client)("POST", "/answers", content=chunks, headers={"content-type": "application/json"})
    assert (response.status_code, "64,000 bytes" in response.json()["detail"]) == (413, True)


def test_the_page_may_load_only_its_own_files(client):
    policy = client.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    chart_policy = client.get("/chart").headers["content-security-policy"]
    assert "sandbox allow-scripts" in chart_policy
    assert "allow-same-origin" not in chart_policy
    assert [client.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]
    assert client.get("/api/server").headers["cache-control"] == "no-store"


def test_the_manual_lists_every_route(client):
    manual = (Path(__file__).parents[2] / "docs" / "web.md").read_text()
    routes = {
        f"{method.upper()} {path.replace('/api/conversations/{id}/', '…/')}"
        for path, methods in client.get("/openapi.json").json()["paths"].items()
        for method in methods
    }
    assert routes == set(re.findall(r"^\| `([A-Z]+ [/…]\S*)`", manual, re.MULTILINE))
