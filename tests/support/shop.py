"""Order lines of a made-up shop, with the quirks that trip a conversation."""

import numpy as np
import pandas as pd


def _lines():
    random = np.random.default_rng(11)
    orders = pd.DataFrame(
        {
            "Order ID": [f"A-{n}" for n in range(1000, 1240)],
            "Order Date": pd.Timestamp("2022-01-01") + pd.to_timedelta(np.sort(random.integers(0, 680, 240)), "D"),
            "Customer": random.choice(
                [
                    f"{a} {b}"
                    for a in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
                    for b in ("Ray", "Lee", "Fox", "Poe", "Kim", "Orr", "Day", "Ito")
                ],
                240,
            ),
            "Region": random.choice(["East", "West", "Central", "South"], 240),
            "State": random.choice(["Texas", "Ohio", "Utah", "Iowa", "Maine"], 240),
        }
    )
    lines = orders.loc[orders.index.repeat(random.integers(1, 4, 240))].reset_index(drop=True)
    products = {
        "Labels": "Office",
        "Paper": "Office",
        "Chairs": "Furniture",
        "Tables": "Furniture",
        "Phones": "Technology",
        "Copiers": "Technology",
    }
    lines["Product"] = random.choice(list(products), len(lines))
    lines["Category"] = lines.Product.map(products)
    lines["Sales"] = random.uniform(5, 900, len(lines)).round(2)
    losing = lines.State.isin(["Ohio", "Iowa"]) | (lines.Product == "Tables")
    lines["Profit"] = (random.normal(20, 60, len(lines)) - 55 * losing).round(2)
    return lines


LINES = _lines()
YEAR = LINES["Order Date"].dt.year


def values(answer):
    """{first column: second column}."""
    assert answer.table is not None, answer.text
    return dict(zip(answer.table.iloc[:, 0], answer.table.iloc[:, 1], strict=True))
