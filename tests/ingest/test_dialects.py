"""The same table, however it is saved."""

import csv
import io
from datetime import date, timedelta

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from tests.support.tables import read_one

HEADER = ["date", "city", "units", "revenue"]
SALES = [
    (date(2024, 1, 5), "Zürich", 1200, 1534.5),
    (date(2024, 2, 17), "São Paulo", 35, -20.25),
    (date(2024, 3, 9), "Washington, D.C.", 2750, 12000.75),
    (date(2024, 3, 28), "Málaga", 8, 99.9),
]
NUMBERS = {
    "plain": str,
    "thousands": lambda number: f"{number:,}",
    "decimal comma": lambda number: str(number).replace(".", ","),
    "continental": lambda number: f"{number:,}".translate(str.maketrans(",.", ".,")),
    "spaces": lambda number: f"{number:,}".translate(str.maketrans(",.", "\xa0,")),
    "accounting": lambda number: f"(${-number:,})" if number < 0 else f"${number:,}",
}
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%b %d, %Y", "%d-%b-%Y"]


def saved(header, rows, *, delimiter=",", ends="\n", encoding="utf-8", numbers="plain", dates=DATES[0], **layout):
    def spell(cell):
        if isinstance(cell, date):
            return cell.strftime(dates)
        return NUMBERS[numbers](cell) if isinstance(cell, int | float) else cell

    lines = [["Sales report"], ["Unaudited"], []] * layout.get("title", False) + [header]
    for row in rows:
        lines += [[spell(cell) for cell in row], *layout.get("gaps", [])]
    text = io.StringIO()
    quoting = layout.get("quoting", csv.QUOTE_MINIMAL)
    csv.writer(text, delimiter=delimiter, lineterminator=ends, quoting=quoting).writerows(lines)
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "way",
    [
        *({"delimiter": delimiter} for delimiter in ",;\t|"),
        *({"encoding": encoding} for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *({"ends": ends} for ends in ("\r\n", "\r")),
        *({"numbers": numbers} for numbers in NUMBERS),
        *({"dates": dates} for dates in DATES[1:]),
        {"title": True},
        {"gaps": [[]]},
        {"gaps": [["", "", "", ""]]},
        {"quoting": csv.QUOTE_ALL},
        {"delimiter": ";", "encoding": "cp1252", "ends": "\r\n", "numbers": "continental", "dates": "%d.%m.%y"},
    ],
    ids=str,
)
def test_one_sales_table_saved_in_other_ways(table, way):
    read = table(saved(HEADER, SALES, **way))
    assert (read.names, read.rows, read.said("caution")) == (HEADER, SALES, "")


def test_the_sales_table_as_a_workbook(workbook):
    read = read_one(workbook({"Sales": [["Sales report"], [], HEADER, *SALES]}))
    assert (read.names, read.rows) == (HEADER, SALES)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (b"name,n\r\nAnn,1\nBob,2\r\n", ["Ann", "Bob"]),
        (b'name,n\n"Ann ""A"" Lee",1\n"two\nlines",2\n', ['Ann "A" Lee', "two\nlines"]),
        (b'name,n\n"Ann \\"A\\" Lee",1\nBob,2\n', ['Ann "A" Lee', "Bob"]),
        (b'n, name\n1, "Lee, Ann"\n2, "Bob"\n', ["Lee, Ann", "Bob"]),
        (b'name,n\n5" pipe,1\n7" pipe,2\n', ['5" pipe', '7" pipe']),
        (b'name\tn\n"Ann\t1\nBob\t2\n', ['"Ann', "Bob"]),
        (b"name\nLee, Ann\nBob\nCy\n", ["Lee, Ann", "Bob", "Cy"]),
        ("name,销售额\n北京市朝阳区,1\n上海市浦东新区,2\n".encode("gbk"), ["北京市朝阳区", "上海市浦东新区"]),
        ("name;число\nМосква;1\nНовосибирск;2\n".encode("cp1251"), ["Москва", "Новосибирск"]),
    ],
)
def test_quotes_line_ends_and_scripts(table, content, names):
    assert table(content).column("name") == names


def test_options_name_the_encoding_and_the_delimiter(table):
    read = table("miasto~n\nŁódź~1\nKraków~2".encode("cp1250"), encoding="cp1250", delimiter="~")
    assert read.rows == [("Łódź", 1), ("Kraków", 2)]


WORDS = ["Ann", "São Tomé", "O'Neil", 'the "big" one', "a, b", "c; d", "x|y", "None", "two\nlines", "50% off", "\\d"]
AMOUNTS = st.integers(-(10**8), 10**8).filter(lambda n: set(str(abs(n))) != {"9"})  # -9999 is a code for no value
CELLS = {
    "text": st.sampled_from(WORDS),
    "whole": AMOUNTS,
    "money": AMOUNTS.map(lambda cents: cents / 100),
    "day": st.integers(0, 9000).map(lambda days: date(2000, 1, 1) + timedelta(days)),
}
# The first record shows the order of day and month, and the decimal mark, so that no file is ambiguous.
FIRST = {"text": "Ann", "whole": 1_234_567, "money": 1234.56, "day": date(2024, 3, 28)}


@st.composite
def tables(draw):
    kinds = draw(st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=5))
    records = draw(st.lists(st.tuples(*(st.none() | CELLS[kind] for kind in kinds)), min_size=1, max_size=12))
    rows = [tuple(FIRST[kind] for kind in kinds), *records]
    header = ["key", *(f"{kind} {letter}" for kind, letter in zip(kinds, "abcde", strict=False))]
    return header, [(f"K-{number}", *row) for number, row in enumerate(rows)]


@settings(
    max_examples=80,
    phases=[Phase.generate],
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(
    tables(),
    st.fixed_dictionaries(
        {
            "delimiter": st.sampled_from(",;\t|"),
            "ends": st.sampled_from(["\n", "\r\n"]),
            "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
            "numbers": st.sampled_from(list(NUMBERS)),
            "dates": st.sampled_from(DATES),
            "title": st.booleans(),
            "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        }
    ),
)
def test_random_tables_in_random_dialects_read_back(table, written, way):
    read = table(saved(*written, **way))
    assert (read.names, read.rows) == written


def test_stray_control_characters_do_not_make_text_binary(table):
    read = table(b"note,n\nthe firm\x1a\x1a\x1as laptop,1\na clerk\x19s letter,2\n")
    assert (read.column("n"), read.recipe.notes) == ([1, 2], ())
