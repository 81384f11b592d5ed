"""What is particular to data on a server: secrets, read-only access, the subset's edge and the server's own types."""

import sqlite3

import pytest
from sqlglot import exp
from tests.support.servers import PASSWORD, free_port

import askplot
from askplot.cli import main
from askplot.core.errors import DataError, PlanError
from askplot.core.home import home
from askplot.engines import open_engine, opening, without_secrets
from askplot.engines.remote import engine as remote
from askplot.engines.remote.spelling import Dialect, both
from askplot.engines.remote.tables import Column, RemoteTable


@pytest.fixture(scope="module")
def database(postgres):
    return open_engine(postgres)


@pytest.fixture(scope="module")
def odd_schema(postgres):
    import psycopg

    with psycopg.connect(postgres) as connection:
        connection.execute(
            """CREATE SCHEMA odd; SET search_path = odd; CREATE TYPE mood AS ENUM ('sad', 'glad');
            CREATE TABLE "Order Lines" (mood mood, "Mood" char(4), id uuid, cost money, part real, seen timestamptz,
                                        tags text[], "say ""hi"" 5%" json);
            INSERT INTO "Order Lines"
                SELECT 'glad', 'ab', gen_random_uuid(), 1.25, 16777216, '2024-01-01 23:30Z', '{a}', '1';
            INSERT INTO "Order Lines" (mood, part) VALUES ('sad', 1);
            CREATE SEQUENCE counter; CREATE VIEW sly AS SELECT nextval('counter') AS n;
            CREATE USER guest PASSWORD 'guest'; GRANT USAGE ON SCHEMA odd TO guest;
            GRANT SELECT (mood) ON "Order Lines" TO guest"""
        )
    return f"{postgres}?options=-csearch_path%3Dodd"


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://me:s3cret@host:5432/db", "postgresql://me@host:5432/db"),
        ("postgres://me:s3@c/r#e?t:@host/db", "postgres://me@host/db"),
        ("postgresql://host/db?password=s3@cret&sslmode=require", "postgresql://host/db?sslmode=require"),
        ("postgresql://host/db?sslmode=require&sslpassword=s3cret", "postgresql://host/db?sslmode=require"),
        ("postgresql://host/db?password=s3;cret", "postgresql://host/db"),
        ("sc://host:443/;token=s3cret;use_ssl=true", "sc://host:443/;use_ssl=true"),
        ("postgresql://me@host:5432/db", "postgresql://me@host:5432/db"),
        ("data/me:you@home.csv", "data/me:you@home.csv"),
    ],
)
def test_a_url_is_shown_without_its_secrets(url, shown):
    assert without_secrets(url) == shown


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:s3cret@127.0.0.1:{port}/db",
        "postgresql+psycopg2://me:s3cret%zz@127.0.0.1:{port}/db",
        "postgresql://me:x@s3cret/@127.0.0.1:{port}/db",
        "postgresql://127.0.0.1:{port}/db?password=s3cret&nonsense=1",
        "mysql://me:s3cret@127.0.0.1:{port}/db",
        "jdbc:postgresql://127.0.0.1:{port}/db?password=s3cret",
        "host=127.0.0.1 port={port} password=s3cret",
        pytest.param("sc://127.0.0.1:{port}/;token=s3cret", marks=pytest.mark.slow),
    ],
)
def test_a_url_that_fails_is_explained_without_its_password(url):
    answer = askplot.ask("how many rows", url.format(port=free_port()))
    assert answer.status == "error" and "s3cret" not in str(answer.to_dict())
    assert not any(b"s3cret" in path.read_bytes() for path in home().rglob("*") if path.is_file())


def test_a_wrong_password_is_named_as_the_cause(postgres):
    with pytest.raises(DataError, match="password authentication failed"):
        open_engine(postgres.replace("hunter2", "wrong"))


def test_the_password_reaches_no_output_script_or_history(postgres, capsys):
    pasted = without_secrets(postgres).replace("@", f":{PASSWORD}@")
    assert main(["ask", "top 5 states by number of workers", pasted, "--json"]) == 0
    assert main(["describe", pasted]) == 0
    assert main(["history"]) == 0
    printed = "".join(capsys.readouterr())
    assert "psycopg.connect" in printed and "hunter2" not in printed
    stored = b"".join(path.read_bytes() for path in home().rglob("*") if path.is_file())
    assert b"top 5 states" in stored and b"hunter2" not in stored


def test_a_database_must_be_the_only_source(postgres, files):
    with pytest.raises(DataError, match="only source"):
        open_engine([postgres, files])


def test_declared_keys_are_found(database):
    assert database.tables["shops"].primary_key == ("id",)
    assert database.tables["sales"].foreign_keys == (("shop_id", "shops", "id"),)


def test_what_was_learnt_of_a_server_expires(database, monkeypatch):
    monkeypatch.setattr(remote, "FRESH_SECONDS", 10**6)
    assert not database.is_stale()
    monkeypatch.setattr(remote, "FRESH_SECONDS", 0)
    assert database.is_stale()


@pytest.mark.parametrize(
    ("sql", "named"),
    [
        ("SELECT list(id) FROM sales", "ARRAY_AGG|LIST"),
        ("SELECT regexp_extract(code, '1') FROM sales", "REGEXP_EXTRACT"),
        ("SELECT hash(id) FROM sales", "hash"),
        ("SELECT try_cast(code AS DATE) FROM sales", "TRY_CAST"),
        ("SELECT strftime(day, '%U') FROM sales", "%U"),
        ("SELECT date_trunc('decade', day) FROM sales", "decade"),
        ('SELECT "at" - day FROM sales', "date_diff"),
        ("SELECT DISTINCT ON (paid) id FROM sales", "DISTINCT ON"),
        ("SELECT id FROM sales USING SAMPLE 3", "SAMPLE"),
        ("SELECT id FROM sales FETCH FIRST 2 ROWS ONLY", "FETCH"),
        ("SELECT count(*) FROM sales, shops", "no condition"),
        ("SELECT count(*) FROM sales ASOF JOIN shops USING (id)", "kind of join"),
    ],
)
def test_sql_outside_the_subset_goes_back_for_repair(database, sql, named):
    with pytest.raises(PlanError, match="outside the SQL subset") as raised:
        database.query(sql)
    assert any(name in raised.value.without_values for name in named.split("|"))


@pytest.mark.parametrize("call", ["set_config('a.b', 'c', false)", "lo_create(0)", "reflect('java.util.UUID', 'x')"])
def test_a_server_s_own_functions_are_out_of_reach(database, call):
    with pytest.raises(PlanError, match="does not exist"):
        database.query(f"SELECT {call}")


def test_the_transaction_is_read_only(odd_schema):
    with pytest.raises(PlanError, match="read-only transaction"):
        open_engine(odd_schema).query("SELECT n FROM sly")


def test_postgres_s_own_types_and_awkward_names_become_plain_ones(odd_schema):
    engine = open_engine(odd_schema)
    sql = """SELECT min(mood), max(Mood_2), count(id), sum(cost), sum(part), max(seen), max(tags), max("say ""hi"" 5%")
             FROM order_lines"""
    assert [str(cell) for cell in engine.rows(sql)[0]] == [
        *("glad", "ab", "1", "1.25", "16777217.0", "2024-01-01 23:30:00", "{a}", "1")
    ]
    assert askplot.Session(odd_schema, record=False).catalog.table("order_lines").rows == 2


def test_only_what_the_user_may_read_is_offered(odd_schema):
    engine = open_engine("postgresql://guest:guest@" + odd_schema.rpartition("@")[2])
    assert list(engine.tables) == ["order_lines"]
    assert engine.query("SELECT * FROM order_lines ORDER BY 1").to_dict("list") == {"mood": ["glad", "sad"]}


def test_infinities_and_an_unfilled_view_spoil_no_answer(postgres):
    import psycopg

    with psycopg.connect(postgres) as connection:
        connection.execute(
            """CREATE SCHEMA endless; SET search_path = endless;
            CREATE TABLE leases (site text, ends date, rent float8, fee numeric);
            INSERT INTO leases VALUES ('Ash', '2024-03-01', 5, 1), ('Ash', 'infinity', 'NaN', 'NaN'),
                                      ('Elm', '2025-03-01', 'Infinity', 2), ('Elm', '2025-04-01', 7, 3);
            CREATE MATERIALIZED VIEW later AS SELECT site FROM leases WITH NO DATA"""
        )
    catalog = askplot.Session(f"{postgres}?options=-csearch_path%3Dendless").catalog
    assert catalog.names == ("leases",)
    assert catalog.rows("SELECT site, SUM(rent), SUM(fee) FROM leases GROUP BY 1") in (
        [("Ash", 5, 1), ("Elm", 7, 5)],
        [("Elm", 7, 5), ("Ash", 5, 1)],
    )
    assert (catalog.column("leases", "ends").nulls, catalog.column("leases", "ends").maximum.year) == (1, 2025)
    assert "options" not in catalog.engine.script("SELECT site FROM leases").source  # which a pooler would refuse


class SQLiteEngine(remote.RemoteEngine):
    dialect = Dialect(
        "sqlite",
        "spark",
        types={"text": "TEXT", "integer": "INTEGER", "double": "REAL"},
        rules={exp.Year: both("CAST(STRFTIME('%Y', {this}) AS INTEGER)")},
    )

    def __init__(self, url):
        self.database = sqlite3.connect(":memory:")
        self.database.executescript(
            "CREATE TABLE t (day, n); INSERT INTO t VALUES ('2024-05-01', 3), ('2024-06-01', 4)"
        )
        super().__init__([RemoteTable("t", ("t",), url, lambda: [Column("day", "DATE"), Column("n", "BIGINT")])], url)

    def _fetch(self, sql, seconds):
        return self.database.execute(sql).fetchall()

    def _fetching_code(self):
        return [], []


def test_a_database_is_one_class_and_one_line(monkeypatch):
    line = opening.Database("SQLite", ("lite",), "sqlite3", "", f"{__name__}:SQLiteEngine")
    monkeypatch.setattr(opening, "DATABASES", [*opening.DATABASES, line])
    assert open_engine("lite://shop").rows("SELECT year(day), SUM(n) / 2 FROM t GROUP BY 1") == [(2024, 3.5)]
