import io
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from tests.support.endpoint import Endpoint, submit
from tests.support.promptflow import ROOT
from tests.support.sales import BY_REGION, SALES, totals, write_sales
from tests.support.systems import needs_links

from askplot.cli import COMMANDS, main
from askplot.core.home import home

QUESTION = "total sales by region"


@pytest.fixture
def askplot(tmp_path, monkeypatch, capsys):
    """Run a command in a folder that holds sales.csv, check its exit status, and give what it printed."""
    write_sales(tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0, typed=None):
        if typed is not None:
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            code = main(words)
        except SystemExit as stop:
            code = stop.code
        printed = capsys.readouterr()
        assert code == status, printed
        return json.loads(printed.out) if "--json" in words else printed.out + printed.err

    return run


def test_ask_shows_the_text_a_table_and_where_the_chart_is(askplot):
    printed = askplot("ask", QUESTION, "sales.csv")
    (chart,) = (home() / "charts").iterdir()
    assert "North" in printed and "111" in printed and f"Saved {chart}" in printed
    assert "Drawn as: Bar chart of region and total" in printed


def test_options_may_stand_before_the_data(askplot, tmp_path):
    answer = askplot("ask", QUESTION, "--json", "--out", "a.csv", "sales.csv", "--out", "a.py")
    assert totals(answer) == BY_REGION
    assert (tmp_path / "a.py").read_text() == answer["code"]
    assert "West,111" in (tmp_path / "a.csv").read_text()


def test_the_table_may_come_from_standard_input(askplot):
    assert totals(askplot("ask", QUESTION, "-", "--json", typed=SALES)) == BY_REGION


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["ask", QUESTION, "absent.csv"], 1, "absent.csv"),
        (["ask", QUESTION, "sales.csv", "--review"], 1, "needs a model"),
        (["ask", QUESTION, "sales.csv", "--out", "sales.csv"], 1, "your data"),
        (["ask", QUESTION, "sales.csv", "--out", "chart.docx"], 2, ".html"),
        (["ask", "sales.csv", QUESTION], 1, "question first"),
        (["ask", "sales", "by", "region", "sales.csv"], 1, "in quotes"),
        (["ask", "crimes by year"], 0, "No data was named"),
        ([QUESTION, "sales.csv"], 2, "askplot ask 'total"),
        (["ask"], 2, "QUESTION"),
        (["plot"], 2, "invalid choice"),
        ([], 2, "COMMAND"),
        (["ask", "How are you feeling?", "sales.csv"], 3, "You could ask"),
        (["history", "show", "zz"], 1, "no answer"),
        (["replay", "sales.json"], 1, "Can't read"),
    ],
)
def test_the_exit_status_and_message_say_what_happened(askplot, words, status, says):
    printed = askplot(*words, status=status)
    assert says in printed and "Traceback" not in printed


def test_the_table_names_a_month_and_rounds_halves_up(askplot, tmp_path):
    (tmp_path / "till.csv").write_text("Date,Sales\n2025-01-14,100.125\n2025-02-18,200\n2025-03-18,300\n")
    rows = [line.split() for line in askplot("ask", "total sales by month", "till.csv").splitlines()]
    assert ["January", "2025", "100.13"] in rows


def test_a_column_of_the_table_has_one_format(askplot, tmp_path):
    (tmp_path / "till.csv").write_text("Year,Sales\n2023,$980.50\n2024,$2322\n2025,$11230\n")
    rows = [line.split() for line in askplot("ask", "total sales by year", "till.csv").splitlines()]
    assert all(row in rows for row in (["2023", "$980.50"], ["2024", "$2,322.00"], ["2025", "$11,230.00"]))


def test_cells_cannot_control_the_terminal(askplot, tmp_path):
    write_sales(tmp_path, extra="2024-12-21,[red]Far\x1b[2J,Tea,1000\n")
    printed = askplot("ask", QUESTION, "sales.csv")
    assert "[red]Far" in printed and "\x1b" not in printed


def test_what_was_sent_and_its_cost_can_be_shown(askplot, monkeypatch):
    with Endpoint([submit('SELECT SUM("Sales") AS total FROM sales', "value", y=["total"])]) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        printed = askplot("ask", "how much in all", "sales.csv", "--model", "m", "--show-sent", "--prices", "2,8")
    assert "Request 1 sent to the model" in printed and "1 model call" in printed and "cost" in printed


def test_a_first_chart_is_shown_without_the_library_that_parses_plans(askplot):
    code = "import sys; from askplot.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code, "ask", QUESTION, "sales.csv"], text=True)
    assert "Total sales" in printed and "pydantic" not in printed.splitlines()[-1].split()


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_imports_nothing_heavy(command):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from askplot.cli import main; main()"
    printed = subprocess.check_output([sys.executable, "-c", code, *command.split(), "--help"], text=True)
    assert printed.startswith("usage: askplot")
    assert not {"pandas", "duckdb", "plotly", "sqlglot", "numpy", "rich", "fastapi"} & set(
        printed.splitlines()[-1].split()
    )


def test_chat_follows_up_saves_and_approves_until_exit(askplot, tmp_path):
    lines = ["/approve", "/tables", "1", QUESTION, "only Tea", "/save tea.json", "/approve", "exit", "never asked"]
    printed = askplot("chat", "sales.csv", typed="\n".join(lines))
    assert "Ask a question first" in printed and "sales: Date, Region, Product, Sales" in printed
    assert totals(json.loads((tmp_path / "tea.json").read_text())) == {"West": 101, "East": 40}
    recorded = askplot("history", "list", "--json")
    assert [record["verdict"] for record in recorded] == ["approved", None, None]
    assert recorded[-1]["status"] in ("chart", "answer")


def test_history_lists_shows_and_deletes(askplot):
    answer = askplot("ask", QUESTION, "sales.csv", "--json")
    assert answer["id"] in askplot("history")
    assert askplot("history", "show", answer["id"][:8], "--json") == answer
    askplot("history", "show", answer["id"])
    askplot("history", "delete", answer["id"])
    assert askplot("history", "list", "--json") == [] and not list((home() / "charts").iterdir())


def test_history_rejects_approves_and_exports(askplot):
    first = askplot("ask", "sales by region", "sales.csv", "--json")
    second = askplot("history", "reject", first["id"], "--reason", "the average", "--json")
    assert totals(second)["West"] == 37
    askplot("history", "approve", second["id"])
    assert totals(askplot("ask", "sales by region", "sales.csv", "--json"))["West"] == 37
    (case,) = askplot("history", "export").splitlines()
    assert json.loads(case)["question"] == "sales by region" and "37" in case


def test_replay_runs_a_recorded_or_saved_answer_on_new_data(askplot, tmp_path):
    answer = askplot("ask", QUESTION, "sales.csv", "--json", "--out", "saved.json")
    write_sales(tmp_path, "next month.csv", extra="2025-01-02,South,Tea,7\n")
    assert totals(askplot("replay", answer["id"], "--json")) == BY_REGION
    for saved in (answer["id"], "saved.json"):
        assert totals(askplot("replay", saved, "next month.csv", "--json")) == {**BY_REGION, "South": 7}


def test_replay_takes_a_stack_of_files_as_one_table(askplot, tmp_path):
    answer = askplot("ask", QUESTION, "sales.csv", "--json")
    write_sales(tmp_path, "till_jan.csv")
    write_sales(tmp_path, "till_feb.csv", extra="2025-01-02,South,Tea,7\n")
    replayed = askplot("replay", answer["id"], "till_jan.csv", "till_feb.csv", "--json")
    assert totals(replayed) == {**{region: 2 * total for region, total in BY_REGION.items()}, "South": 7}
    assert any("ran on till." in note["text"] for note in replayed["notes"])


def test_replay_names_each_column_that_has_gone(askplot, tmp_path):
    answer = askplot("ask", QUESTION, "sales.csv", "--json")
    (tmp_path / "sales.csv").write_text(SALES.replace("Region", "Area").replace("Sales", "Revenue"))
    printed = askplot("replay", answer["id"], status=1)
    assert '"Region"' in printed and '"Sales"' in printed


def test_init_writes_the_flows_and_replaces_nothing(askplot, tmp_path):
    askplot("init", "mine")
    flow = tmp_path / "mine/flows/viz_flow/flow.dag.yaml"
    assert flow.read_text() == (ROOT / "flows/viz_flow/flow.dag.yaml").read_text()
    assert (tmp_path / "mine/pf.yaml").read_text() == (ROOT / "pf.yaml").read_text()
    flow.write_text("edited")
    assert "Wrote 0 files" in askplot("init", "mine")
    assert flow.read_text() == "edited"


@needs_links
def test_no_command_writes_over_the_data(askplot, tmp_path):
    id = askplot("ask", QUESTION, "sales.csv", "--json")["id"]
    askplot("history", "approve", id)
    askplot("history", "export", "--out", "cases.jsonl")
    (tmp_path / "link.yaml").symlink_to("sales.csv")
    before = (tmp_path / "sales.csv").read_bytes()
    for words in (
        ("ask", QUESTION, "sales.csv", "--out", "sales.csv"),
        ("ask", QUESTION, ".", "--out", "sales.csv"),
        ("replay", id, "--out", "sales.csv"),
        ("describe", "sales.csv", "--out", "sales.csv"),
        ("history", "show", id, "--out", "sales.csv"),
        ("history", "export", "--out", "sales.csv"),
        ("history", "export", "--out", str(home() / "history.sqlite")),
        ("eval", "generate", "sales.csv", "--out", "sales.csv"),
        ("eval", "cases.jsonl", "--out", "sales.csv"),
        ("optimize", "cases.jsonl", "--out", "link.yaml"),
        ("init", "sales.csv"),
    ):
        assert "askplot: " in askplot(*words, status=1)
    assert "your data" in askplot("chat", "sales.csv", typed=f"{QUESTION}\n/save sales.csv\n")
    assert (tmp_path / "sales.csv").read_bytes() == before


def test_a_recorded_answer_saves_every_row(askplot, tmp_path):
    (tmp_path / "points.csv").write_text("height,weight\n" + "".join(f"{n}.5,{n % 97}.5\n" for n in range(1742)))
    id = askplot("ask", "scatter of height against weight", "points.csv", "--json")["id"]
    assert "first 1,000" not in askplot("history", "show", id, "--out", "all.csv")
    assert len((tmp_path / "all.csv").read_text().splitlines()) == 1743

    with closing(sqlite3.connect(home() / "history.sqlite")) as database:  # as the first release left it
        database.executescript("DROP TABLE results; PRAGMA user_version = 1")
    assert f"askplot replay {id}" in askplot("history", "show", id, "--out", "cut.csv", status=1)
    assert len(askplot("history", "show", id, "--json")["table"]) == 1000


def test_a_pattern_that_the_shell_left_alone_names_its_files(askplot, tmp_path):
    for month, net in (("jan", 3), ("feb", 4)):
        (tmp_path / f"till_{month}.csv").write_text(f"shop,net\nQuay,{net}\nMill,{net * 10}\n")
    rows = askplot("ask", "total net by shop", "till_*.csv", "--json")["table"]
    assert dict(row.values() for row in rows) == {"Quay": 7, "Mill": 70}
    assert "none_*.csv" in askplot("describe", "none_*.csv", status=1)


def run_apart(folder, *words, **how):
    command = [sys.executable, "-m", "askplot", *words]
    return subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, timeout=120, **how)


def test_a_narrow_console_in_a_windows_code_page_gets_the_description(tmp_path):
    (tmp_path / "t.csv").write_text("city,net\nŁódź,3\n東京,4\n", encoding="utf-8")
    narrow = {**os.environ, "PYTHONIOENCODING": "cp437", "COLUMNS": "12"}
    done = run_apart(tmp_path, "describe", "t.csv", stdout=subprocess.PIPE, env=narrow)
    assert (done.returncode, done.stderr) == (0, b"") and "?ód?" in done.stdout.decode("cp437")


@pytest.mark.parametrize("words", [("describe",), ("ask", "total net by city")])
def test_accented_text_is_printed_in_an_ascii_locale(tmp_path, words):
    (tmp_path / "t.csv").write_text("city,net\nOrléans,3\nBern,4\n", encoding="utf-8")
    plain = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    done = run_apart(tmp_path, *words, "t.csv", stdout=subprocess.PIPE, env=plain)
    assert done.returncode == 0 and b"ans" in done.stdout and b"Traceback" not in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_device_and_a_closed_pipe_give_no_traceback(tmp_path):
    with Path("/dev/full").open("w") as full:
        done = run_apart(tmp_path, "history", stdout=full)
    assert (done.returncode, done.stderr) == (1, b"askplot: The output was cut short: No space left on device.\n")
    reader, writer = os.pipe()
    os.close(reader)
    done = run_apart(tmp_path, "history", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_while_a_command_loads_is_quiet(askplot, monkeypatch):
    def interrupted(name):
        raise KeyboardInterrupt

    monkeypatch.setattr("askplot.cli.import_module", interrupted)
    assert askplot("ask", QUESTION, status=130) == ""
