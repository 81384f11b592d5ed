"""A small table, cases on it, and a scripted model whose quality depends on its prompt."""

import re

from askplot.evaluation.cases import EVALUATIONS, Case
from tests.support.endpoint import call, reply, submit

SALES = """region,product,channel,shop,status,amount
East,Tea,Web,North Gate,paid,12000
East,Jam,Store,Old Mill,paid,7000
West,Tea,Store,Old Mill,paid,31000
West,Jam,Web,North Gate,paid,2500
West,Tea,Web,Old Mill,void,90000
"""
# Right answers leave the void row out, which only a good prompt makes the model do.
PAID = {
    "region": [["East", 19000], ["West", 33500]],
    "product": [["Tea", 43000], ["Jam", 9500]],
    "channel": [["Web", 14500], ["Store", 38000]],
    "shop": [["North Gate", 14500], ["Old Mill", 38000]],
}
SPLITS = {"region": "train", "product": "train", "channel": "validation", "shop": "test"}


def sales_file(folder):
    (path := folder / "sales.csv").write_text(SALES)
    return path


def sales_cases(folder):
    data = (str(sales_file(folder)),)
    return [
        Case(name, f"Revenue by {name}", {"rows": rows}, "revenue", SPLITS[name], data) for name, rows in PAID.items()
    ]


def prompt_of(request):
    return "\n".join(message.get("content") or "" for message in request["messages"])


def revenue_plan(request, *, paid_only):
    """The plan for the question that a request ends with."""
    column = re.findall(r"Question: .* by (\w+)", prompt_of(request))[-1]
    if column not in PAID:
        return reply("decline", "The table doesn't hold that.")
    where = "WHERE status = 'paid' " if paid_only else ""
    return submit(
        f"SELECT {column}, sum(amount) AS revenue FROM sales {where}GROUP BY 1", "bar", x=column, y=["revenue"]
    )


def fiscal_model(request):
    """Calls the example plugin only if its description says what it is for, and else takes calendar years."""
    text = prompt_of(request)
    question = re.findall(r"Question: (.*)", text)[-1]
    year = 2000 + int(re.search(r"\d\d\b", question)[0])
    fiscal = [tool["function"] for tool in request["tools"] if "fiscal year" in tool["function"]["description"]]
    dates = re.search(r"runs from (\S+) to (\S+)\.", text)
    if fiscal and not dates and re.search("fiscal|FY", question):
        return call(fiscal[0]["name"], year=year)
    first, last = dates.groups() if dates else (f"{year}-01-01", f"{year}-12-31")
    layoffs = 'sum("Number of Workers") AS n FROM layoffs WHERE "WARN Received Date"'
    source = layoffs if "workers" in question else "count(*) AS n FROM crimes WHERE Date"
    return submit(f"SELECT {source} BETWEEN '{first}' AND '{last}'", "value", y=["n"])


def spoiled_plugin(folder):
    """A copy of the example plugin whose description says nothing."""
    source = (EVALUATIONS / "example" / "fiscal" / "calendar_plugin.py").read_text()
    (plugin := folder / "fiscal").mkdir()
    (plugin / "calendar_plugin.py").write_text(re.sub(r'description=".*"', 'description="A helper."', source))
    return plugin
