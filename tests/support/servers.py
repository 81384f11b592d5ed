"""A throwaway PostgreSQL server and a local Spark, both on loopback and both holding the same few tables."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
import pytest

PASSWORD = "hunter2@x/y#z"

SALES = pa.table(
    {
        "id": pa.array(range(1, 9), pa.int32()),
        "Région": ["north", "South", "north", None, "Émile", "a_b", "South", "it's 5% \\ ${env:HOME}\nx"],
        "units": [7, -7, 2, None, 10, 0, 7, 3],
        "unit price": [2.5, 3.5, -2.5, 0.125, None, 10.0, 1e6, 0.0],
        "fee": pa.array([Decimal(f) if f else None for f in ("1.50", "2.50", None, "-0.50", "9.99", "0", "3", "4")]),
        "paid": [True, False, True, None, True, False, True, True],
        "day": [
            *(date(2023, 12, 31), date(2024, 1, 1), date(2024, 1, 6), date(2024, 1, 31)),
            *(date(2024, 2, 29), None, date(2024, 12, 30), date(2021, 1, 3)),
        ],
        "at": [
            *(datetime(2024, 1, 1, 0, 0, 1), datetime(2024, 1, 1, 23, 59, 59, 900000), datetime(2024, 3, 10, 2, 30)),
            *(None, datetime(2024, 2, 29, 12), datetime(2024, 7, 4, 13, 5), datetime(2025, 1, 1), datetime(2020, 5, 5)),
        ],
        "code": ["12", "3.5", "n/a", None, "-1e2", "0", "007", "x,y"],
        "shop_id": [1, 1, 2, 2, None, 3, 1, 2],
    }
)
SHOPS = pa.table({"id": [1, 2, 3, 4], "name": ["Zed", "alpha", "Beta", "empty"]})


def absent(what):
    """Skip, visibly. CI installs everything, so there a skip would hide a broken set-up."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed, and CI must have it")
    pytest.skip(f"{what} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def write_tables(folder):
    from askplot.core.samples import SAMPLES

    layoffs = pyarrow.csv.read_csv(
        SAMPLES / "layoffs.csv", convert_options=pyarrow.csv.ConvertOptions(strings_can_be_null=True)
    )
    tables = {"sales": SALES, "shops": SHOPS, "layoffs": layoffs}
    for name, table in tables.items():
        pyarrow.parquet.write_table(table, folder / f"{name}.parquet")
    return tables


@contextmanager
def postgres_server(tables):
    """Yields the URL. The database sorts text as English does, like most real ones and unlike DuckDB."""
    programs = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    if not programs[0] or not find_spec("psycopg"):
        absent("PostgreSQL (with psycopg)")
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="askplot-postgres-") as folder:
        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(programs[0]).resolve().with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL, timeout=300)

        english = ("--locale-provider=icu", "--icu-locale=en-US", "--locale=C", "--encoding=UTF8")
        run("initdb", "--username=analyst", "--pwfile=password", "--auth=password", "--no-sync", *english)
        run("pg_ctl", "start", "-l", "log", "-o", f"-p {port} -h 127.0.0.1 -k {folder} -F -c timezone=UTC")
        try:
            url = f"postgresql://analyst:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/postgres"
            _fill_postgres(url, tables)
            yield url
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def _fill_postgres(url, tables):
    import psycopg

    types = {"int32": "int", "int64": "bigint", "double": "float8", "string": "text", "bool": "bool"}
    types |= {"date32": "date", "timestamp": "timestamp", "decimal128": "numeric(9,2)"}
    with psycopg.connect(url) as connection:
        for name, table in tables.items():
            columns = (f'"{f.name}" {types[str(f.type).split("[")[0].split("(")[0]]}' for f in table.schema)
            connection.execute(f"CREATE TABLE {name} ({', '.join(columns)})")
            with connection.cursor().copy(f"COPY {name} FROM STDIN") as copy:
                for row in table.to_pylist():
                    copy.write_row(list(row.values()))
        connection.execute("ALTER TABLE shops ADD PRIMARY KEY (id)")
        connection.execute("ALTER TABLE sales ADD FOREIGN KEY (shop_id) REFERENCES shops")


@contextmanager
def spark_server(folder):
    """Yields a classic session, and the Spark Connect URL of the same JVM."""
    if not find_spec("pyspark") or not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        absent("Spark (pyspark and Java)")
    from pyspark.sql import SparkSession

    port = free_port()
    with tempfile.TemporaryDirectory(prefix="askplot-spark-") as warehouse:
        settings = {
            "spark.master": "local[2]",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",  # less work at start-up
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.log.level": "OFF",
            "spark.sql.shuffle.partitions": "2",
            "spark.sql.warehouse.dir": warehouse,
            "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
            "spark.connect.grpc.binding.address": "127.0.0.1",
            "spark.connect.grpc.binding.port": str(port),
        }
        session = SparkSession.builder.config(map=settings).getOrCreate()
        try:
            for file in folder.glob("*.parquet"):
                session.sql(f"CREATE TABLE {file.stem} USING parquet LOCATION '{file}'")
            yield session, f"sc://127.0.0.1:{port}"
        finally:
            session.stop()
