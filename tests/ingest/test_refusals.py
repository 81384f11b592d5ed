"""Bad input gets a message that names the file and the cause."""

import gzip
import io
import os
import random
import zipfile

import openpyxl
import pandas as pd
import pytest
from tests.support.tables import read_all

from askplot.core.errors import DataError
from askplot.ingest import ReadOptions, limits, read

NOISE = random.Random(1).randbytes(3000)


def zipped(name, content, flags=0):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
        archive.infolist()[0].flag_bits |= flags
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "it is empty"),
        ("a.csv", b"\n \n,,\n", "it is empty"),
        ("a.csv", NOISE, "binary data"),
        ("a.csv", b"%PDF-1.7", "a PDF"),
        ("a.xls", b"<html><table>", "web page"),
        ("a.csv", b'name,n\n"Lee, Ann",1\n"Bob,2\nCy,3\n', "row 3 opens a quote"),
        ("a.csv", b",".join(b"c%d" % n for n in range(5001)), "5,001 columns"),
        ("a.csv.gz", gzip.compress(b"a,b\n1,2\n" * 50)[:-9], "cut short"),
        ("a.xlsx", NOISE, "damaged or encrypted"),
        ("a.xlsx", b"PK\x03\x04" + NOISE, "damaged"),
        ("a.xlsx", zipped("xl/workbook.xml", "<"), "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + NOISE, "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + NOISE + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.zip", zipped("a.csv", "a,b\n1,2", flags=1), "password"),
        ("a.zip", zipped("a.pdf", ""), "no CSV"),
        ("a.parquet", b"PAR1" + NOISE, "cut short"),
        ("a.parquet", b"PAR1" + NOISE + b"PAR1", "Footer"),
        ("a.db", b"SQLite format 3\0" + NOISE, "damaged"),
        ("a.json", b'[{"a": 1},]', "not valid JSON at line 1"),
        ("a.jsonl", b'{"a": 1}\n{"a": }\n', "not valid JSON at line 2"),
        ("a.json", b'{"name": "x"}', "no list of records"),
        ("a.json", b"[" * 100_000, "nested more than"),
        ("a.json", b'[{"a":' * 15 + b"1" + b"}]" * 15, "nested more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_table(save, name, content, cause):
    with pytest.raises(DataError, match=rf"^Can't read .*{name}: .*{cause}"):
        read_all(save(content, name))


@pytest.mark.parametrize("name", ["a.csv.gz", "a.zip"])
def test_a_file_that_unpacks_out_of_all_proportion(save, monkeypatch, name):
    monkeypatch.setattr(limits, "SAMPLE_BYTES", 4_000)
    monkeypatch.setattr(limits, "GRID_BYTES", 50_000)
    monkeypatch.setattr(limits, "MEMORY_BYTES", 100_000)
    content = b"a,b\n" + b"1,1\n" * 1_000_000
    with pytest.raises(DataError, match="unpacks to more than"):
        read_all(save(gzip.compress(content) if name.endswith("gz") else zipped("a.csv", content), name))


def test_a_sheet_with_one_cell_in_its_far_corner(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "a", 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(DataError, match="spans 1,048,576 rows and 16,384 columns"):
        read(tmp_path / "far.xlsx")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("nowhere.csv", "no such file"),
        ("", "no such file"),
        (os.devnull, "a device"),
        (42, "not int"),
        ([], "no table"),
        (pd.DataFrame(), "no columns"),
    ],
)
def test_a_source_that_is_no_table(data, cause):
    with pytest.raises(DataError, match=cause):
        read_all(data)


def test_a_folder_with_no_table(tmp_path):
    with pytest.raises(DataError, match="has no CSV"):
        read(tmp_path)


def test_options_that_do_not_fit_the_file(save, workbook):
    with pytest.raises(DataError, match=r'no sheet "Q9"\. Its sheets are "Q1"'):
        read_all(workbook({"Q1": [["a"], [1]]}), sheet="Q9")
    with pytest.raises(DataError, match="row 9 can't be its header"):
        read_all(save("a\n1"), header_row=9)
    with pytest.raises(DataError, match="not all utf-8"):
        read_all(save(b"a\ncaf\xe9"), encoding="utf-8")


@pytest.mark.parametrize(
    "given",
    [
        {"colour": 1},
        {"date_order": "uk"},
        {"decimal": ";"},
        {"encoding": "morse"},
        {"delimiter": "ab"},
        {"header_row": -1},
    ],
)
def test_a_wrong_option_is_named(given):
    with pytest.raises(DataError, match=next(iter(given))):
        ReadOptions.from_dict(given)
