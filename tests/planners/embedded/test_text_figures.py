"""A column of figures that stayed text is never stood in for by a count of rows, or by another column."""

import pytest

import askplot

ODD = {
    "a remark": (["about 1250.5", "980.25", "410.75", "410.75", "62.4", "1115.95"], '"about 1250.5"'),
    "mixed units": (["$12", "€9", "$4", "$4", "€6", "$11"], "mixes the units"),
}
ROWS = ["2024-01-13,North,3", "2024-01-25,South,5", "2024-02-17,North,2"]
ROWS += ["2024-02-28,West,7", "2024-03-19,South,1", "2024-03-30,North,4"]


def orders(folder, name, cells):
    lines = [f"Date,Region,Units,{name}", *map(",".join, zip(ROWS, cells, strict=True))]
    (folder / "orders.csv").write_text("\n".join(lines), encoding="utf-8")
    return askplot.Session(folder / "orders.csv")


@pytest.mark.parametrize("name", ["Price", "Amount"])
@pytest.mark.parametrize("odd", ODD)
def test_asking_for_the_figure_is_declined_with_the_cause(tmp_path, name, odd):
    cells, cause = ODD[odd]
    session = orders(tmp_path, name, cells)
    for question in ("total {} by region", "what is the total {}?", "which region has the highest {}?", "{} over time"):
        session.reset()
        answer = session.ask(question.format(name.lower()))
        assert (answer.status, cause in answer.text) == ("declined", True), question


def test_the_column_still_serves_as_labels_and_other_questions_are_answered(tmp_path):
    session = orders(tmp_path, "Price", ODD["mixed units"][0])
    assert dict(session.ask("total units by price").table.to_numpy())["$4"] == 9
    session.reset()
    assert dict(session.ask("number of orders by region").table.to_numpy()) == {"North": 3, "South": 2, "West": 1}
