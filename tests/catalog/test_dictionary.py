import json

import pytest
from tests.support.catalogs import notes, rows, run

from askplot.catalog import describe, open_catalog
from askplot.cli import main
from askplot.core.errors import DataError

ORDERS = "day,status,area,amount,who\n03/04/2025,1,NO,10,7\n05/04/2025,3,010,20,8\n06/04/2025,3,NO,5,7\n"
DICTIONARY = """\
version: 1
tables:
  Orders:
    source: Synthetic data.
    synonyms: purchase
    read: {date_order: dmy}
    columns:
      STATUS: {codes: {1: paid, 3: refunded}, order: [3, 1]}
      area: {codes: {NO: Norway, 010: Head office}}
      amount: {label: Net, unit: €, additive: no, synonyms: [takings]}
    metrics:
      refund total: {sql: SUM(amount) FILTER (WHERE status = 3)}
"""


@pytest.fixture
def orders(tmp_path):
    path = tmp_path / "orders.csv"
    path.write_text(ORDERS)
    return path


def with_dictionary(orders, text, name="orders.askplot.yaml"):
    (orders.parent / name).write_text(text, encoding="utf-8")
    return open_catalog(orders, dictionary=orders.parent / name if name == "other.yaml" else None)


@pytest.mark.parametrize("name", ["orders.askplot.yaml", "askplot.yaml", "other.yaml"])
def test_a_dictionary_beside_the_table_or_named_is_used(orders, name):
    table = with_dictionary(orders, DICTIONARY, name).table("orders")
    day, status, area, amount, _ = table.columns.values()
    assert (day.minimum.month, day.maximum.month) == (4, 4)
    assert (status.codes, status.order) == ({1: "paid", 3: "refunded"}, (3, 1))
    assert area.codes == {"NO": "Norway", "010": "Head office"}
    assert (amount.unit, amount.additive, amount.synonyms) == ("€", False, ("Net", "takings"))
    assert amount.label == "Net"
    assert (table.synonyms, table.metrics[0].name) == (("purchase",), "refund total")


def test_the_date_order_option_wins_over_the_dictionary(orders):
    with_dictionary(orders, DICTIONARY)
    assert open_catalog(orders, date_order="mdy").table("orders").columns["day"].minimum.month == 3


def test_a_filter_on_a_codes_meaning_uses_the_code_and_the_source_is_passed_on(orders):
    result = run(with_dictionary(orders, DICTIONARY), "SELECT SUM(amount) FROM orders WHERE status = 'Refunded'")
    assert rows(result) == [(25,)]
    assert '"Refunded" is stored as 3 in status.' in notes(result, "assumption")
    assert notes(result, "source") == "Synthetic data."


def test_a_new_or_changed_dictionary_makes_the_catalog_stale(orders):
    bare = open_catalog(orders)
    assert not bare.is_stale()
    described = with_dictionary(orders, DICTIONARY)
    assert bare.is_stale() and not described.is_stale()
    with_dictionary(orders, "version: 1")
    assert described.is_stale()


def test_refers_to_declares_a_relation(orders):
    (orders.parent / "staff.csv").write_text("badge,name\n7,Ada\n8,Bo\n")
    with_dictionary(orders, "{version: 1, tables: {orders: {columns: {who: {refers_to: staff.badge}}}}}")
    (link,) = open_catalog(orders.parent).relations("staff")
    assert (link.column, link.key, link.declared) == ("who", "badge", True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no version"),
        ("version: 2", "has version 2"),
        ("version: 1\ntables: [", "isn't valid YAML"),
        ("- a list", "expected `name: value` lines"),
        ("version: 1\nversion: 1", "line 2: 'version' is there twice"),
        (DICTIONARY.replace("Orders", "invoices"), "describes invoices"),
        (DICTIONARY.replace("STATUS", "staus"), "no column 'staus'. The nearest names are: status"),
        (DICTIONARY.replace("unit:", "units:"), "under tables > Orders > columns > amount: 'units' is not a setting"),
        (DICTIONARY.replace("additive: no", "role: money"), "must be one of measure"),
        (DICTIONARY.replace("dmy", "german"), "date_order must be"),
        (DICTIONARY.replace("1: paid", "one: paid"), "must be numbers"),
        (DICTIONARY.replace("SUM(amount)", "SUM(amont)"), "the metric 'refund total' can't be computed"),
        (DICTIONARY.replace("SUM(amount) FILTER (WHERE status = 3)", "amount"), "must aggregate"),
        (DICTIONARY.replace("additive: no", "geojson: absent.geojson"), "absent.geojson can't be read"),
    ],
)
def test_a_faulty_dictionary_gets_a_message_that_names_the_fault(orders, text, message):
    with pytest.raises(DataError) as failure:
        with_dictionary(orders, text).table("orders")
    assert message in str(failure.value)


@pytest.mark.parametrize("named", [False, True])
def test_outlines_are_found_beside_the_table_or_named(tmp_path, named):
    features = [
        {"type": "Feature", "id": id, "properties": {"NAME": name}} for id, name in enumerate(["Old Town", "Docks"], 1)
    ]
    outlines = tmp_path / ("shapes.json" if named else "wards.geojson")
    outlines.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    (tmp_path / "trees.csv").write_text("quarter name,ward,rating\nOLD TOWN,1,2\nDocks,2,1\n")
    if named:
        (tmp_path / "askplot.yaml").write_text(
            "{version: 1, tables: {trees: {columns: {quarter name: {geojson: shapes.json}}}}}"
        )
    name, ward, rating = open_catalog(tmp_path / "trees.csv").table("trees").columns.values()
    assert (name.place, name.geojson, name.geojson_key) == ("region", str(outlines), "properties.NAME")
    assert (ward.geojson_key, rating.place) == (None if named else "id", None)


def test_describe_prints_each_column_and_questions(orders, capsys):
    with_dictionary(orders, DICTIONARY)
    assert main(["describe", str(orders)]) == 0
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("orders: 3 rows", "3 = refunded", "Synthetic data.", "You could ask"))
    assert main(["describe", str(orders), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == describe(open_catalog(orders))


def test_a_starter_dictionary_changes_nothing_and_is_never_overwritten(tmp_path, capsys):
    path = tmp_path / "odd.csv"
    path.write_text("no,a: b,地区,price,year,rate\n1,x,NO,2.5,2020,0.5\n2,y,SE,3.5,2021,0.7\n", encoding="utf-8")
    before = open_catalog(path).table("odd")
    assert main(["describe", str(path), "--write-dictionary"]) == 0
    assert open_catalog(path).dictionary("odd") == tmp_path / "odd.askplot.yaml"
    assert open_catalog(path).table("odd") == before

    written = (tmp_path / "odd.askplot.yaml").read_bytes()
    assert main(["describe", str(path), "--write-dictionary"]) == 1
    assert main(["describe", str(path), "--out", str(tmp_path / "odd.askplot.yaml")]) == 1
    assert "exists already" in capsys.readouterr().err
    assert (tmp_path / "odd.askplot.yaml").read_bytes() == written
