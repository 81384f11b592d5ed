"""Write the sample tables: synthetic ones from a fixed seed, and the real Gapminder table that ships with Plotly.

python scripts/make_samples.py [FOLDER]
"""

import csv
import random
import sys
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any, TypeVar

import plotly.data

T = TypeVar("T")
Row = dict[str, Any]

SEED = 7
NOTICES = 3000
CRIMES = 4000

# State, region, city, county, latitude, longitude, and how often it is drawn. The places are real; the notices aren't.
CITIES = [
    ("California", "West", "Los Angeles", "Los Angeles County", 34.05, -118.24, 12),
    ("California", "West", "San Jose", "Santa Clara County", 37.34, -121.89, 8),
    ("California", "West", "San Diego", "San Diego County", 32.72, -117.16, 5),
    ("Washington", "West", "Seattle", "King County", 47.61, -122.33, 5),
    ("Oregon", "West", "Portland", "Multnomah County", 45.52, -122.68, 2),
    ("Colorado", "West", "Denver", "Denver County", 39.74, -104.99, 3),
    ("Arizona", "West", "Phoenix", "Maricopa County", 33.45, -112.07, 3),
    ("Nevada", "West", "Las Vegas", "Clark County", 36.17, -115.14, 2),
    ("Texas", "South", "Houston", "Harris County", 29.76, -95.37, 8),
    ("Texas", "South", "Dallas", "Dallas County", 32.78, -96.80, 6),
    ("Texas", "South", "Austin", "Travis County", 30.27, -97.74, 3),
    ("Florida", "South", "Miami", "Miami-Dade County", 25.76, -80.19, 5),
    ("Florida", "South", "Orlando", "Orange County", 28.54, -81.38, 4),
    ("Georgia", "South", "Atlanta", "Fulton County", 33.75, -84.39, 4),
    ("North Carolina", "South", "Charlotte", "Mecklenburg County", 35.23, -80.84, 3),
    ("Tennessee", "South", "Memphis", "Shelby County", 35.15, -90.05, 2),
    ("Illinois", "Midwest", "Chicago", "Cook County", 41.88, -87.63, 9),
    ("Illinois", "Midwest", "Rockford", "Winnebago County", 42.27, -89.09, 2),
    ("Ohio", "Midwest", "Columbus", "Franklin County", 39.96, -83.00, 3),
    ("Ohio", "Midwest", "Cleveland", "Cuyahoga County", 41.50, -81.69, 3),
    ("Michigan", "Midwest", "Detroit", "Wayne County", 42.33, -83.05, 5),
    ("Minnesota", "Midwest", "Minneapolis", "Hennepin County", 44.98, -93.27, 2),
    ("Wisconsin", "Midwest", "Milwaukee", "Milwaukee County", 43.04, -87.91, 2),
    ("New York", "Northeast", "Brooklyn", "Kings County", 40.68, -73.94, 9),
    ("New York", "Northeast", "Buffalo", "Erie County", 42.89, -78.88, 4),
    ("Pennsylvania", "Northeast", "Pittsburgh", "Allegheny County", 40.44, -80.00, 4),
    ("Massachusetts", "Northeast", "Boston", "Suffolk County", 42.36, -71.06, 3),
    ("New Jersey", "Northeast", "Newark", "Essex County", 40.74, -74.17, 3),
]
# Industry: the word that ends its companies' names, how often it is drawn, and a notice's usual size.
INDUSTRIES = {
    "Manufacturing": ("Works", 26, 110),
    "Retail Trade": ("Stores", 16, 85),
    "Accommodation and Food Services": ("Hotels", 13, 95),
    "Transportation and Warehousing": ("Freight", 11, 100),
    "Health Care": ("Clinics", 9, 70),
    "Information": ("Software", 9, 90),
    "Finance and Insurance": ("Mutual", 7, 65),
    "Professional Services": ("Partners", 5, 45),
    "Construction": ("Builders", 4, 55),
}
NAME_STARTS = ("Alder", "Bram", "Corvi", "Dunmar", "Elsin", "Fenn", "Galdor", "Hask")
NAME_ENDS = ("brook", "wick", "mere")
NOTICES_BY_YEAR = dict(zip(range(2012, 2025), (6, 5, 5, 6, 6, 5, 5, 6, 22, 6, 5, 9, 8), strict=True))

# Type: how often it is drawn, the chance of an arrest, the chance that it is domestic, and its descriptions.
OFFENCES = {
    "THEFT": (22, 0.11, 0.03, ("SHOPLIFTING", "PICKPOCKETING", "BICYCLE")),
    "BATTERY": (18, 0.23, 0.45, ("MINOR INJURY", "SERIOUS INJURY")),
    "CRIMINAL DAMAGE": (12, 0.07, 0.09, ("GRAFFITI", "BROKEN WINDOW", "DAMAGED CAR")),
    "NARCOTICS": (10, 0.97, 0.0, ("POSSESSION", "DEALING")),
    "ASSAULT": (7, 0.22, 0.22, ("THREAT", "ARMED THREAT")),
    "BURGLARY": (6, 0.06, 0.01, ("BREAK-IN", "ATTEMPTED BREAK-IN")),
    "MOTOR VEHICLE THEFT": (5, 0.09, 0.01, ("CAR", "MOTORCYCLE")),
    "DECEPTIVE PRACTICE": (4, 0.15, 0.01, ("CARD FRAUD", "FORGERY")),
    "ROBBERY": (4, 0.10, 0.01, ("ARMED", "UNARMED")),
    "WEAPONS VIOLATION": (2, 0.78, 0.01, ("CONCEALED FIREARM", "RECKLESS DISCHARGE")),
}
LOCATIONS = {"STREET": 27, "RESIDENCE": 19, "APARTMENT": 13, "SIDEWALK": 10, "STORE": 8, "PARKING LOT": 5, "SCHOOL": 3}
CRIMES_BY_HOUR = dict(enumerate((5, 3, 3, 2, 2, 1, 2, 2, 3, 4, 4, 5, 6, 5, 5, 5, 5, 6, 7, 7, 8, 6, 6, 5)))
CRIMES_BY_YEAR = {year: 30 - (year - 2014) for year in range(2014, 2024)}
CRIMES_BY_MONTH = dict(enumerate((7, 6, 8, 8, 9, 10, 11, 10, 9, 9, 7, 7), 1))
AREAS = 36  # a six by six grid

# Product: its category, its price, the share of that which it costs, and how often it is drawn.
PRODUCTS = {
    "Espresso machine": ("Machines", 420, 0.68, 4),
    "Grinder": ("Machines", 140, 0.62, 6),
    "Kettle": ("Brewing", 60, 0.55, 8),
    "Pour-over set": ("Brewing", 35, 0.45, 10),
    "Scales": ("Brewing", 28, 0.5, 6),
    "House blend": ("Coffee", 14, 0.4, 34),
    "Single origin": ("Coffee", 22, 0.45, 20),
    "Decaf": ("Coffee", 15, 0.45, 7),
    "Filters": ("Supplies", 6, 0.3, 14),
    "Descaler": ("Supplies", 9, 0.35, 5),
}
ORDERS_BY_MONTH = (9, 8, 9, 9, 9, 8, 7, 8, 10, 11, 15, 14)


def draw(dice: random.Random, weights: dict[T, Any]) -> T:
    return dice.choices(list(weights), list(weights.values()))[0]


def notices(dice: random.Random) -> Iterator[Row]:
    for _ in range(NOTICES):
        state, region, city, county, latitude, longitude, _ = draw(dice, {place: place[-1] for place in CITIES})
        industry = draw(dice, {name: traits[1] for name, traits in INDUSTRIES.items()})
        trade, _, usual_size = INDUSTRIES[industry]
        year = draw(dice, NOTICES_BY_YEAR)
        spring_wave = year == 2020 and dice.random() < 0.6
        received = date(year, 1, 1) + timedelta(dice.randrange(74, 150) if spring_wave else dice.randrange(365))
        temporary = dice.random() < (0.7 if spring_wave else 0.12)
        classified = dice.random() < 0.94
        yield {
            "State": state,
            "Company": f"{dice.choice(NAME_STARTS)}{dice.choice(NAME_ENDS)} {trade}",
            "City": city,
            "Number of Workers": max(5, round(usual_size * dice.lognormvariate(0, 0.85))),
            "WARN Received Date": received,
            "Effective Date": received + timedelta(dice.randrange(0, 15) if spring_wave else dice.randrange(45, 90)),
            "Closure/Layoff": "Closure" if not temporary and dice.random() < 0.48 else "Layoff",
            "Temporary/Permanent": "Temporary" if temporary else "Permanent",
            "Region": region,
            "County": county,
            "Industry": industry if classified else "",
            "Industry Basis": draw(dice, {"reported": 3, "inferred": 1}) if classified else "",
            "Amendment": int(dice.random() < 0.04),
            "Latitude": round(dice.gauss(latitude, 0.04), 4),
            "Longitude": round(dice.gauss(longitude, 0.04), 4),
        }


def crimes(dice: random.Random) -> Iterator[Row]:
    busyness = {area: dice.lognormvariate(0, 0.6) for area in range(AREAS)}
    for _ in range(CRIMES):
        offence = draw(dice, {name: traits[0] for name, traits in OFFENCES.items()})
        _, arrest_chance, domestic_chance, descriptions = OFFENCES[offence]
        day = date(draw(dice, CRIMES_BY_YEAR), draw(dice, CRIMES_BY_MONTH), 1)
        day = day.replace(day=dice.randint(1, ((day + timedelta(31)).replace(day=1) - day).days))
        area = draw(dice, busyness)
        district = area // 3 + 1
        yield {
            "Date": day,
            "Primary Type": offence,
            "Description": dice.choice(descriptions),
            "Location Description": draw(dice, LOCATIONS),
            "Arrest": dice.random() < arrest_chance,
            "Domestic": dice.random() < domestic_chance,
            "Beat": district * 100 + 10 * (area % 3 + 1) + dice.randint(1, 3),
            "District": district,
            "Ward": area // 2 + 1,
            "Community Area": area + 1,
            "Year": day.year,
            "Latitude": round(41.72 + 0.045 * (area // 6 + dice.random()), 5),
            "Longitude": round(-87.80 + 0.025 * (area % 6 + dice.random()), 5),
            "Hour": draw(dice, CRIMES_BY_HOUR),
        }


def orders(dice: random.Random) -> Iterator[Row]:
    """Three years of a growing shop, with a peak before each new year and one bad month in the West."""
    customers: list[tuple[str, str]] = []
    number = 10000
    for day in (date(2023, 1, 1) + timedelta(n) for n in range(1096)):
        usual = ORDERS_BY_MONTH[day.month - 1] * (0.22 + 0.00012 * (day - date(2023, 1, 1)).days)
        for _ in range(max(round(dice.gauss(usual, 0.8)), 1)):
            if len(customers) < 20 or dice.random() < 0.25:
                region = draw(dice, {"West": 4, "East": 3, "North": 2, "South": 2})
                customers.append((f"C{len(customers) + 1:04}", region))
            customer, region = customers[-1 - min(int(dice.expovariate(1 / 110)), len(customers) - 1)]
            if region == "West" and day >= date(2025, 12, 1) and dice.random() < 0.6:
                continue
            number, channel = number + 1, draw(dice, {"Web": 6, "Shop": 3, "Wholesale": 1})
            for product in dict.fromkeys(
                draw(dice, {n: t[3] for n, t in PRODUCTS.items()}) for _ in range(dice.randint(1, 2))
            ):
                category, price, cost, _ = PRODUCTS[product]
                units = dice.randint(1, 1 if price > 100 else 8 if channel == "Wholesale" else 3)
                sales = price * units * (0.8 if channel == "Wholesale" else dice.choice((1, 1, 1, 0.9)))
                yield {
                    "Order ID": f"A{number}",
                    "Order Date": day,
                    "Customer ID": customer,
                    "Region": region,
                    "Channel": channel,
                    "Category": category,
                    "Product": product,
                    "Units": units,
                    "Sales": round(sales, 2),
                    "Profit": round(sales - price * units * cost, 2),
                }


def write(path: Path, rows: Iterable[Row], order: str) -> None:
    ordered = sorted(rows, key=lambda row: row[order])
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(ordered[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(ordered)


def main(folder: Path) -> None:
    write(folder / "layoffs.csv", notices(random.Random(SEED)), "WARN Received Date")
    write(folder / "crimes.csv", crimes(random.Random(SEED)), "Date")
    (folder / "review").mkdir(exist_ok=True)
    write(folder / "review" / "orders.csv", orders(random.Random(SEED)), "Order Date")
    plotly.data.gapminder().to_csv(folder / "gapminder.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1] / "data" / "samples")
