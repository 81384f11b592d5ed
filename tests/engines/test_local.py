import gc
import multiprocessing
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from askplot.core.errors import AskplotError, PlanError
from askplot.core.home import home
from askplot.engines import open_engine, watch_progress

CSV = "city,amount\nParis,3\nOslo,1\nRome,1\nBern,1\nLima,1\n"
ENDLESS = "SELECT max(hash(i)) FROM range(1000000000000) AS numbers(i)"


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "sales.parquet"  # DuckDB itself scans this, so it is an allowed path
    (tmp_path / "sales.txt").write_text(CSV)
    pd.read_csv(tmp_path / "sales.txt").to_parquet(path)
    return path


@pytest.fixture
def engine(source):
    return open_engine(source)


@pytest.mark.parametrize(
    "attempt",
    [
        "COPY (SELECT 1) TO '{path}'",
        "COPY sales TO '{path}' (USE_TMP_FILE false)",
        "SELECT 1; COPY (SELECT 1) TO '{path}'",
        "SELECT 1 -- \r; COPY (SELECT 1) TO '{path}'",
        "WITH x AS (COPY (SELECT 1) TO '{path}') SELECT 1",
        "SELECT * FROM query('COPY (SELECT 1) TO ''{path}''')",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO '{path}'",
    ],
)
def test_a_copy_leaves_the_source_intact(engine, source, attempt):
    before = source.read_bytes()
    with pytest.raises(PlanError):
        engine.query(attempt.format(path=source))
    assert source.read_bytes() == before


@pytest.mark.parametrize(
    "attempt",
    [
        "SELECT * FROM read_text('{folder}/sales.txt')",
        "SELECT * FROM glob('{folder}/*')",
        "COPY (SELECT 1) TO '{folder}/new.csv'",
        "ATTACH '{folder}/new.db'",
        "SET enable_external_access = true",
        "SET memory_limit = '100GB'",
    ],
)
def test_the_connection_is_locked_even_without_the_guard(engine, tmp_path, attempt):
    with pytest.raises(PlanError, match=r"disabled by configuration|locked"):
        engine.rows(attempt.format(folder=tmp_path))
    assert not list(tmp_path.glob("new*"))


def test_the_connection_reaches_no_network(engine):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        for attempt in (f"SELECT * FROM '{url}/x.csv'", f"INSTALL httpfs FROM '{url}'"):
            with pytest.raises(PlanError):
                engine.rows(attempt)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_large_query_spills_under_home_and_cleans_up(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ASKPLOT_QUERY_MEMORY_MB", "40")
    engine = open_engine(source)
    engine.rows("CREATE TABLE ballast AS SELECT hash(i) AS h FROM range(8000000) AS numbers(i)")
    assert list(home().glob("spill-*/*")) and not (tmp_path / ".tmp").exists()
    engine.close()
    assert not list(home().glob("spill-*"))


def test_a_query_past_the_memory_limit_says_so(source, monkeypatch):
    monkeypatch.setenv("ASKPLOT_QUERY_MEMORY_MB", "30")
    with pytest.raises(PlanError, match="more memory than the limit"):
        open_engine(source).query("SELECT len(list(i)) FROM range(50000000) AS numbers(i)")


def test_ctrl_c_stops_a_query(engine):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts by ignoring it
    reports = []

    def press_once(share):
        reports.append(share)
        if len(reports) == 1:
            signal.raise_signal(signal.SIGINT)

    with watch_progress(press_once), pytest.raises(KeyboardInterrupt):
        engine.query(ENDLESS)
    assert len(reports) < 50  # it didn't run on to the time limit


@pytest.mark.parametrize("value", ["soon", "0", "-1", "nan", "inf"])
def test_a_bad_limit_is_named(engine, monkeypatch, value):
    monkeypatch.setenv("ASKPLOT_QUERY_SECONDS", value)
    with pytest.raises(AskplotError, match="ASKPLOT_QUERY_SECONDS must be a number"):
        engine.query("SELECT 1")


def test_a_long_scan_reports_progress(engine, monkeypatch):
    monkeypatch.setenv("ASKPLOT_QUERY_SECONDS", "1")
    reports = []
    with watch_progress(reports.append), pytest.raises(PlanError, match="time limit"):
        engine.query(ENDLESS)
    assert reports.pop() is None
    assert reports and all(0 <= share <= 1 for share in reports)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT city::INT FROM data",
        "SELECT strptime(city, '%Y') FROM data",
        "SELECT error(city) FROM data",
        "SELECT amount::TINYINT FROM data",
        "SELECT amount * amount * amount * amount FROM data",
        "SELECT kind + 1 FROM data",
        "SELECT date_trunc(city, DATE '2020-01-01') FROM data",
        "SELECT now() AT TIME ZONE city FROM data",
        "SELECT json_extract(city, 'a') FROM data",
        "SELECT regexp_matches('a', '(' || city) FROM data",
        "SELECT nothing FROM (PIVOT data ON city USING sum(amount))",
    ],
)
def test_no_cell_reaches_the_private_message(sql):
    engine = open_engine(pd.DataFrame({"city": ["MARKER"], "amount": [7654321], "kind": pd.Categorical(["MARKER"])}))
    with pytest.raises(PlanError) as raised:
        engine.query(sql)
    shown = raised.value.without_values + str(engine.columns("data"))
    assert "marker" not in shown.lower() and "7654321" not in shown


def test_a_whole_sum_is_exact():
    engine = open_engine(pd.DataFrame({"n": [2**60, 1]}))
    assert engine.query("SELECT sum(n) AS total FROM data")["total"][0] == 2**60 + 1


def test_a_changed_or_removed_file_makes_the_engine_stale(engine, source):
    assert not engine.is_stale()
    pd.DataFrame({"city": ["Kyiv"]}).to_parquet(source)
    assert engine.is_stale()
    source.unlink()
    assert engine.is_stale()


def test_only_the_tables_that_are_used_are_read(tmp_path):
    for number in range(20):
        (tmp_path / f"t{number}.csv").write_text(CSV)
    engine = open_engine(tmp_path)
    engine.query("SELECT count(*) FROM T7")
    assert engine.rows("SHOW TABLES") == [("t7",)]


def test_threads_get_their_own_results(engine):
    def times(factor):
        return engine.query(f"SELECT sum(amount) * {factor} AS n FROM sales")["n"][0]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(times, range(40))) == [7 * factor for factor in range(40)]


def test_one_thread_s_time_limit_leaves_the_others_running(engine, monkeypatch):
    monkeypatch.setenv("ASKPLOT_QUERY_SECONDS", "0.3")
    with ThreadPoolExecutor(1) as pool:
        runaway = pool.submit(engine.query, ENDLESS)
        while not runaway.done():
            assert engine.rows("SELECT sum(amount) FROM sales") == [(7,)]
    assert "time limit" in str(runaway.exception())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork on this system")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_can_use_and_drop_its_parent_s_engine(source):
    def work():
        assert engines.pop().query("SELECT sum(amount) AS n FROM sales")["n"][0] == 7
        gc.collect()

    engines = [open_engine(source)]
    engines[0].query("SELECT * FROM sales")
    child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    assert engines[0].rows("SELECT count(*) FROM sales") == [(5,)]
