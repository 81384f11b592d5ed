"""The MCP SDK's own client, talking to `askplot mcp` in another process."""

import asyncio
import base64
import json
import os
import sys
from pathlib import Path

import pytest
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from askplot.cli import main

PLAN = {"sql": "SELECT city, sum(sales) AS sales FROM shop GROUP BY 1", "kind": "bar", "x": "city", "y": ["sales"]}
QUERY = {
    "measures": [{"column": "sales"}],
    "groups": [{"column": "city"}],
    "filters": [{"column": "sales", "op": ">", "values": [1.5]}],
    "limit": {"count": 2},
}


@pytest.fixture
def shop(tmp_path):
    path = tmp_path / "shop.csv"
    path.write_text("city,sales\nOslo,10\nOslo,5\nRome,7\n北京,2\n", encoding="utf-8")
    return path


def converse(arguments, talk):
    async def connect():
        command = ["-m", "askplot", "mcp", *map(str, arguments)]
        server = StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))
        async with stdio_client(server) as streams, ClientSession(*streams) as client:
            await client.initialize()
            await talk(client)

    asyncio.run(asyncio.wait_for(connect(), 240))


async def failure(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.isError
    return result.content[0].text


def test_a_client_explores_repairs_a_plan_and_gets_a_chart(shop, tmp_path):
    async def talk(client):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert {name.partition("-")[0] for name in tools} == {"dataframe", "styling", "answer", "query"}
        assert "answer-reply" not in tools
        assert "python_task" not in tools["answer-submit_plan"].inputSchema["properties"]
        assert "Oslo" in (await client.call_tool("dataframe-describe_table", {"table": "shop"})).content[0].text
        assert "zero" in (await client.call_tool("styling-get_rules", {"kind": "bar"})).content[0].text

        assert "town" in await failure(client, "answer-submit_plan", **PLAN | {"sql": "SELECT town FROM shop"})
        assert "python_task" in await failure(client, "answer-submit_plan", **PLAN, python_task="forecast")
        await failure(client, "dataframe-preview_query", sql=f"COPY shop TO '{tmp_path / 'marker.csv'}'")
        assert not (tmp_path / "marker.csv").exists()

        text, *pictures = (await client.call_tool("answer-submit_plan", PLAN | {"title": "Up 987%"})).content
        assert "987%" not in text.text  # an invented number never reaches the chart
        answer = json.loads(text.text)
        bars = answer["figure"]["data"][0]
        assert (answer["status"], bars["type"]) == ("chart", "bar")
        assert dict(zip(bars["x"], bars["y"], strict=True)) == {"Oslo": 15, "Rome": 7, "北京": 2}
        assert "Oslo" in answer["text"]
        assert "Plotly" in Path(answer["files"]["html"]).read_text(encoding="utf-8")
        assert all(base64.b64decode(picture.data).startswith(b"\x89PNG") for picture in pictures)
        assert pictures or os.environ.get("CI") != "true"

        assert "measures" in json.loads((await client.call_tool("query-get_schema", {})).content[0].text)["properties"]
        assert '"city"' in await failure(client, "query-run", query=QUERY | {"groups": [{"column": "citty"}]})
        assert "query.limit.size" in await failure(client, "query-run", query=QUERY | {"limit": {"size": 2}})
        ran = await client.call_tool("query-run", {"query": QUERY, "chart": {"title": "Best cities"}})
        answer = json.loads(ran.content[0].text)
        assert [list(row.values()) for row in answer["table"]] == [["Oslo", 15], ["Rome", 7]]
        assert answer["reading"].startswith("Top 2 cities by total sales")
        assert "Best cities" in answer["figure"]["layout"]["title"]["text"]

        shop.write_text("city,sales\nLima,1\n")
        assert "Lima" in (await client.call_tool("dataframe-preview_query", {"sql": "FROM shop"})).content[0].text

    converse([shop], talk)


@pytest.mark.parametrize(("flags", "variable"), [(["--schema-only"], "0"), ([], "1")])
def test_schema_only_gives_the_client_no_cell_value(shop, monkeypatch, flags, variable):
    monkeypatch.setenv("ASKPLOT_SCHEMA_ONLY", variable)

    async def talk(client):
        calls = [
            ("dataframe-describe_table", {"table": "shop"}),
            ("dataframe-find_values", {"text": "Osl"}),
            ("dataframe-preview_query", {"sql": "FROM shop"}),
            ("answer-submit_plan", {"sql": "SELECT CAST(city AS INTEGER) AS n FROM shop", "kind": "table"}),
            ("query-run", {"query": QUERY | {"filters": [{"column": "city", "values": ["Osl"]}]}}),
            ("query-run", {"query": QUERY}),
            ("answer-submit_plan", PLAN),
        ]
        results = [await client.call_tool(*call) for call in calls]
        assert [result.isError for result in results] == [False, False, True, True, True, False, False]
        assert not any(city in str(results) for city in ("Oslo", "Rome"))
        (only_part,) = results[-1].content
        assert "Oslo,15" in Path(json.loads(only_part.text)["files"]["csv"]).read_text(encoding="utf-8")

    converse([shop, *flags], talk)


@pytest.mark.parametrize(("data", "said"), [("missing.csv", "missing.csv"), ("-", "stdin")])
def test_data_that_cannot_be_served_stops_the_command(data, said, capsys):
    assert main(["mcp", data]) == 1
    assert said in capsys.readouterr().err
