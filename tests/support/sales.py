"""A small table whose totals can be checked by eye."""

SALES = """\
Date,Region,Product,Sales
2023-01-15,West,Tea,100
2023-06-15,East,Tea,40
2023-12-20,West,Coffee,10
2024-01-15,North,Coffee,5
2024-06-15,East,Coffee,20
2024-12-20,West,Tea,1
"""
BY_REGION = {"West": 111, "East": 60, "North": 5}


def write_sales(folder, name="sales.csv", extra=""):
    path = folder / name
    path.write_text(SALES + extra)
    return path


def totals(answer):
    """An answer's table as {first column: last column}, from an `Answer` or its JSON."""
    rows = answer["table"] if isinstance(answer, dict) else answer.to_dict()["table"]
    assert rows, answer
    return {next(iter(row.values())): list(row.values())[-1] for row in rows}
