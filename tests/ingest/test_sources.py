import bz2
import gzip
import io
import json
import lzma
import sqlite3
import zipfile
from contextlib import closing
from datetime import date, datetime

import duckdb
import pandas as pd
import pyarrow as pa
import pytest
from tests.support.tables import read_all, read_one

from askplot.ingest import ReadOptions, fingerprint, read

CSV = b"day,item,n\n2024-01-05,Tea,1\n2024-01-06,Rice,2\n"
ROWS = [(date(2024, 1, 5), "Tea", 1), (date(2024, 1, 6), "Rice", 2)]
RECORDS = [{"day": "2024-01-05", "item": "Tea", "n": 1}, {"day": "2024-01-06", "item": "Rice", "n": 2}]


def zstd(data):
    return pa.compress(data, "zstd", asbytes=True)


@pytest.mark.parametrize(
    ("suffix", "pack"), [("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress), ("zst", zstd)]
)
def test_compressed_text(save, suffix, pack):
    found = read_one(save(pack(CSV), f"Shop Sales.csv.{suffix}"))
    assert (found.recipe.name, found.rows) == ("shop_sales", ROWS)


def test_each_table_in_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("a/sales.csv", CSV)
        archive.writestr("stock.json", json.dumps(RECORDS))
        archive.writestr("readme.pdf", "")
    tables = read_all(tmp_path / "export.zip")
    assert {name: table.rows for name, table in tables.items()} == {"export_sales": ROWS, "export_stock": ROWS}


def test_a_clean_file_has_a_short_script(table):
    script = table(CSV).recipe.script()
    assert "columns = {'day': 'DATE', 'item': 'VARCHAR', 'n': 'BIGINT'}" in script
    assert len(script.splitlines()) <= 10


def test_sheets_of_a_workbook(workbook):
    sales = [["day", "item", "n"], *ROWS]
    path = workbook(
        {"Contents": [["Sheet", "About"], ["Q1", "Sales"]], "Q1": sales, "Q2": sales, "Old": sales, "Empty": []},
        hidden=["Old"],
    )
    tables = read_all(path)
    assert {name: table.rows for name, table in tables.items()} == {"book_q1": ROWS, "book_q2": ROWS}
    assert '"Contents", "Old"' in tables["book_q1"].said()
    assert list(read_all(path, sheet="Old")) == ["book"]


def test_a_workbook_s_own_numbers_are_never_ambiguous(workbook):
    found = read_one(workbook({"S": [["item", "weight", "price"], ["Tea", 1.234, "2,5"], ["Rice", 5, "1.200,5"]]}))
    assert found.rows == [("Tea", 1.234, 2.5), ("Rice", 5, 1200.5)]


def test_text_that_is_named_as_a_workbook(save):
    assert read_one(save(CSV.replace(b",", b"\t"), "export.xls")).rows == ROWS


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        "\n".join(map(json.dumps, RECORDS)) + "\n\n",
        json.dumps({"meta": {"page": 1}, "result": {"rows": RECORDS}}),
        json.dumps([{"page": 1}, RECORDS]),
        json.dumps([list(RECORDS[0]), *(list(record.values()) for record in RECORDS)]),
        *(pd.DataFrame(RECORDS).to_json(orient=orient) for orient in ("columns", "split")),
        json.dumps(pd.DataFrame(RECORDS).to_dict("list")),
    ],
)
def test_shapes_of_json(save, text):
    assert read_one(save(text, "sales.json")).rows == ROWS


def test_nested_and_untidy_json(save):
    text = '[{"shop": {"name": " Ayr "}, "n": NaN, "zip": "0213"}, {"shop": {"name": ""}, "n": 2.5, "zip": "1045"}]'
    found = read_one(save(text, "shops.json"))
    assert (found.names, found.rows) == (["n", "zip", "shop.name"], [(None, "0213", "Ayr"), (2.5, "1045", None)])


def test_parquet_is_scanned_where_it_lies(tmp_path):
    path = tmp_path / "sales.parquet"
    duckdb.execute(f"COPY (SELECT '13/04/2025' AS day, {{'name': 'Ayr'}} AS shop, 1 AS \" n \") TO '{path}'")
    found = read_one(path)
    assert (found.names, found.rows) == (["day", "shop.name", "n"], [(date(2025, 4, 13), "Ayr", 1)])
    assert found.recipe.files == (path,)


def test_a_partitioned_folder_is_one_table(tmp_path):
    pd.DataFrame(RECORDS).to_parquet(tmp_path / "sales", partition_cols=["item"])
    for source in (tmp_path / "sales", tmp_path):
        assert sorted(read_all(source)["sales"].column("item")) == ["Rice", "Tea"]


SCHEMA = """
    CREATE TABLE "Shop List" (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE sales (shop INTEGER REFERENCES "Shop List" (id), day TEXT, n BIGINT);
    CREATE VIEW latest AS SELECT * FROM sales;
    INSERT INTO "Shop List" VALUES (1, 'Ayr');
    INSERT INTO sales VALUES (1, '2024-01-05', 9007199254740993), (1, '2024-01-06', NULL);
"""


@pytest.mark.parametrize("kind", ["sqlite", "duckdb"])
def test_a_database_gives_its_tables_and_keys_and_is_left_alone(tmp_path, kind):
    path = tmp_path / "data" / "shop.db"
    path.parent.mkdir()
    if kind == "sqlite":
        with closing(sqlite3.connect(path)) as database:
            database.executescript(f"PRAGMA journal_mode = WAL; {SCHEMA}")
    else:
        with duckdb.connect(path) as con:
            con.execute(SCHEMA)
    before = path.read_bytes()
    assert not any(recipe.notes for recipe in read(path))
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    tables = read_all(path)
    assert tables.keys() == {"shop_list", "sales"}
    assert tables["sales"].rows == [(1, date(2024, 1, 5), 9007199254740993), (1, date(2024, 1, 6), None)]
    assert tables["sales"].recipe.foreign_keys == (("shop", "shop_list", "id"),)
    assert tables["shop_list"].recipe.primary_key == ("id",)


def test_a_dataframe_of_awkward_types_is_read_and_not_changed():
    frame = pd.DataFrame(
        {
            "at": pd.to_datetime(["2024-01-05 10:00"] * 2).tz_localize("Europe/Paris"),
            "month": pd.period_range("2024-01", periods=2, freq="M"),
            "wait": pd.to_timedelta([90, 30], unit="s"),
            "kind": pd.Categorical(["a", "b"]),
            "mixed": [1.5, "n/a"],
            7: [None, None],
        },
        index=pd.Index(["Ayr", "Wick"], name="shop"),
    )
    before = frame.copy()
    found = read_one({"visits": frame}, {"visits": frame})
    assert found.rows[0] == ("Ayr", datetime(2024, 1, 5, 10), datetime(2024, 1, 1), 1.5, "a", 1.5, None)
    assert (found.types["at"], found.recipe.units) == ("TIMESTAMP", {"wait": "min"})
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize(
    "content", [CSV, gzip.compress(CSV), json.dumps(RECORDS).encode()], ids=["csv", "gzip", "json"]
)
def test_standard_input_can_be_read_again(monkeypatch, content):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert read_one("-").rows == read_one("-").rows == ROWS


def test_a_folder_skips_what_is_no_table_and_notes_what_is_broken(save, tmp_path):
    for name in ("sales.csv", "sales.tsv", ".hidden.csv", "~$lock.xlsx", "notes.txt", "sales.yaml", "map.geojson"):
        save(CSV, f"data/{name}")
    save(b"not a workbook", "data/broken.xlsx")
    tables = read_all(tmp_path / "data")
    assert list(tables) == ["sales", "sales_2"]
    assert "broken.xlsx" in tables["sales"].said()


def test_options_are_asked_once_for_each_file(save):
    paths, asked = [save(CSV, "a.csv"), save(CSV, "2024 b.csv")], []
    recipes = read([*paths, pd.DataFrame(RECORDS)], lambda path: asked.append(path) or ReadOptions())
    assert ([recipe.name for recipe in recipes], asked) == (["a", "t_2024_b", "data"], [*paths, None])


def test_the_fingerprint_follows_files_and_folders(save, tmp_path):
    folder = save(CSV, "data/a.csv").parent
    prints = [fingerprint(folder), fingerprint(folder)]
    save(CSV + b"2024-01-07,Salt,3\n", "data/a.csv")
    prints.append(fingerprint(folder))
    save(CSV, "data/b.csv")
    assert len({*prints, fingerprint(folder)}) == 3


NASTY = ['a"""b', "it's", "back\\slash", "{x}", "'); DROP TABLE t; --", '" + str(1) + "', "line\n    break"]


@pytest.mark.parametrize("total", ["", "Total,3\n"], ids=["scanned", "in a grid"])
@pytest.mark.parametrize("text", NASTY)
def test_names_paths_and_cells_stay_text_in_sql_and_python(save, text, total):
    cell = '"' + text.replace('"', '""') + '"'
    save(b"a,b\nx,9\n", "k=v/a1.csv")
    found = read_one(
        save(
            f"{cell},n\n{cell}x,1\ny,2\n{total}".replace('"x,', 'x",').encode(), f"k=v/a[1]{text}.csv".replace("\\", "")
        ),
        missing=["y", text],
    )
    assert (found.names, found.rows) == ([" ".join(text.split()), "n"], [(text + "x", 1), (None, 2)])
