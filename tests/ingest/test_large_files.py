"""Files that are larger than their sample. The limits are lowered, so that small files take each path."""

import gzip
import json
import os
from datetime import date

import duckdb
import pytest
from tests.support.tables import read_one

from askplot.core.errors import DataError
from askplot.ingest import cache, fingerprint, forget, limits, read

ROWS, HIDDEN = 3000, 1501  # a row that no piece of the sample reaches


@pytest.fixture(params=["grid", "scan", "parquet"])
def size(request, monkeypatch):
    monkeypatch.setattr(limits, "SAMPLE_BYTES", 4000)
    if request.param != "grid":
        monkeypatch.setattr(limits, "GRID_BYTES", 8000)
    if request.param == "parquet":
        monkeypatch.setattr(limits, "MEMORY_BYTES", 8000)
    return request.param


def ledger(hidden, usual="shop,7,2024-01-02"):
    return "\n".join(["name,n,day", *(hidden if row == HIDDEN else usual for row in range(ROWS))]) + "\n"


@pytest.mark.parametrize(
    ("hidden", "row"),
    [
        ("shop,1.5,2024-01-02", ("shop", 1.5, date(2024, 1, 2))),
        ("shop,007,2024-01-02", ("shop", "007", date(2024, 1, 2))),
        ('shop,"1,200",n/a', ("shop", 1200, None)),
        ("shop,oops,2024-02-30", ("shop", None, None)),
        ("  shop ,7,2024-01-02", ("shop", 7, date(2024, 1, 2))),
        ("shop,7", ("shop", 7, None)),
        ("shop,7,2024-01-02\r", ("shop", 7, date(2024, 1, 2))),
    ],
)
def test_a_cell_beyond_the_sample_is_never_misread(size, table, hidden, row):
    found = table(ledger(hidden))
    assert (len(found.rows), found.rows[HIDDEN]) == (ROWS, row)


def test_a_time_beyond_the_sample_is_not_cut_off(size, table):
    assert table(ledger("shop,7,2024-01-02 15:30:00")).column("day")[HIDDEN].hour == 15


def test_one_date_beyond_the_sample_settles_the_order(size, table):
    found = table(ledger("shop,7,13/04/2025", usual="shop,7,03/04/2025"))
    assert (found.rows[0][2], found.said("caution")) == (date(2025, 4, 3), "")


def test_one_number_beyond_the_sample_settles_the_decimal_mark(size, table):
    assert table(ledger('shop,"1.234.567",2024-01-02', usual="shop,1.500,2024-01-02")).rows[0][1] == 1500


def test_a_separator_beyond_the_sample_is_not_taken_for_a_decimal_point(size, table):
    assert table(ledger("shop,1.500,2024-01-02", usual='shop,"2,5",2024-01-02')).rows[HIDDEN][1] == 1500


def test_a_column_that_is_empty_in_the_sample_gets_its_type(size, table):
    assert table(ledger("shop,2.5,2024-01-02", usual="shop,,2024-01-02")).types["n"] == "DOUBLE"


@pytest.mark.parametrize("hidden", [f"Total,{7 * HIDDEN},", "name,n,day", ",,"])
def test_rows_beyond_the_sample_that_are_no_records(size, table, hidden):
    assert table(ledger(hidden)).column("n") == [7] * (ROWS - 1)


def test_a_title_a_total_and_a_footnote(size, table):
    found = table(f"Ledger\n\n{ledger('shop,7,2024-01-02')}Total,{7 * ROWS},\nSource: the till\n")
    assert found.column("n") == [7] * ROWS


@pytest.mark.parametrize(("encoding", "pack"), [("cp1252", bytes), ("utf-16", bytes), ("utf-8", gzip.compress)])
def test_other_encodings_and_compression_leave_no_copy_behind(size, save, encoding, pack):
    found = read_one(save(pack(ledger("Café Müller,7,2024-01-02", usual="Café Müller,7,2024-01-02").encode(encoding))))
    assert found.column("name") == ["Café Müller"] * ROWS
    assert not list(cache.folder().glob("scratch*"))


def test_cells_of_several_lines(size, table):
    usual = '"one, two\nthree, four\nfive",7,2024-01-02'
    assert table(ledger(usual, usual=usual)).column("n") == [7] * ROWS


def test_extra_cells_are_never_dropped_in_silence(size, table):
    text = ledger("shop,east,7,2024-01-02")
    if size == "grid":
        assert "beyond the header" in table(text).said("caution")
    else:
        with pytest.raises(DataError, match=f"line {HIDDEN + 2} has more cells"):
            table(text)


@pytest.mark.parametrize("size", ["parquet"], indirect=True)
def test_a_large_file_is_parsed_once_until_it_changes(size, save):
    path = save(ledger("shop,oops,2024-01-02"))
    first = read_one(path)
    (converted,) = cache.folder().glob("*.parquet")
    inode = converted.stat().st_ino
    again = read_one(path)
    assert (again.rows, again.said(), converted.stat().st_ino) == (first.rows, first.said(), inode)
    path.write_text(ledger("shop,9,2024-01-02"))
    assert read_one(path).rows[HIDDEN][1] == 9
    assert not converted.exists()
    forget(path)
    assert not list(cache.folder().iterdir())


def test_a_recipe_lists_every_file_that_it_opens(size, save):
    (recipe,) = read(save(ledger("Café,7,2024-01-02", usual="Café Müller,7,2024-01-02").encode("cp1252")))
    with duckdb.connect() as con:
        con.execute("SET allowed_paths = ?", [list(map(str, recipe.files))])
        con.execute("SET enable_external_access = false; SET lock_configuration = true")
        recipe.attach(con)
        assert con.sql('SELECT sum(n) FROM "table"').fetchall() == [(7 * ROWS,)]


def test_large_json_lines(size, save):
    records = [{"day": "03/04/2025", "shop": {"name": "Ayr"}, "n": 7} for _ in range(ROWS)]
    records[HIDDEN] = {"day": "13/04/2025", "shop": {"name": "Wick"}, "n": "n/a"}
    found = read_one(save("\n".join(map(json.dumps, records)), "log.jsonl"))
    assert found.column("day")[0] == date(2025, 4, 3)
    assert (found.column("shop.name")[HIDDEN], found.column("n")[HIDDEN], found.column("n")[0]) == ("Wick", None, 7)


def test_old_copies_are_cleared_out():
    cache.prepare()
    old, recent = cache.folder() / "old.parquet", cache.folder() / "recent.parquet"
    old.touch()
    recent.touch()
    os.utime(old, (0, 0))
    cache.prepare()
    assert (old.exists(), recent.exists()) == (False, True)


@pytest.fixture
def converted(monkeypatch, save):
    for limit in ("SAMPLE_BYTES", "GRID_BYTES", "MEMORY_BYTES"):
        monkeypatch.setattr(limits, limit, 4000)
    path = save(ledger("shop,7,2024-01-02"))
    assert sum(read_one(path).column("n")) == 7 * ROWS
    return path


@pytest.mark.parametrize(
    ("ending", "damage"),
    [("parquet", lambda kept: kept[:50]), ("parquet", lambda kept: bytes(len(kept))), ("json", lambda kept: b"[]")],
)
def test_a_damaged_copy_is_made_again(converted, ending, damage):
    (copy,) = cache.folder().glob(f"*.{ending}")
    copy.write_bytes(damage(copy.read_bytes()))
    assert sum(read_one(converted).column("n")) == 7 * ROWS


def test_a_file_replaced_with_the_same_size_and_time_is_read_again(converted):
    before, state = converted.stat(), fingerprint(converted)
    converted.write_text(converted.read_text().replace(",7,", ",8,"))
    os.utime(converted, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert fingerprint(converted) != state
    assert sum(read_one(converted).column("n")) == 8 * ROWS


def test_a_home_that_cannot_be_written_is_blamed_and_not_the_file(converted, monkeypatch):
    monkeypatch.setenv("ASKPLOT_HOME", str(converted))
    with pytest.raises(cache.CacheError, match="Set ASKPLOT_HOME"):
        read_one(converted)
