"""Rules for words that mean a table's own figure without spelling its name: "the rate", "trips"."""

import re
from dataclasses import replace

from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.reading import Field
from askplot.planners.embedded.rules.arithmetic import combine
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import spelled_out, vocabulary, words_of
from askplot.retrieval.vocabulary import Words

_TAKINGS = ("revenue", "turnover", "taking", "money")
_PAYING = ("spend", "spent", "pay", "paid", "cost", "charge", "charged", "earn", "earned")
_SELLING = ("sale", "revenue")
_ANY_MONEY = ("money", "worth", "raise", "raised")
_PLAIN = (("amount",), ("amt",), ("value",))
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_OF_A_LEVEL = ("index", "score", "reading", "anomaly")


def name_the_figure(scene: Scene) -> None:
    """ "the rate in 2020", "what percent were online", where the table gives one rate: it is not computed anew."""
    phrase, figure = scene.phrase, grains.figure_of(scene.catalog, scene.tables[0])
    if figure is None or figure.column.additive:
        return
    _name_a_code(scene, figure)
    for mention in phrase.each("share", "word"):
        if mention.kind == "word" and mention.word not in _OF_A_LEVEL:
            continue
        changes = mention.word != "rate" and phrase.has("transform")
        of_periods = phrase.after(mention).kind == "period" and phrase.word_after(mention) == "of"
        if changes or of_periods or phrase.before(mention).kind == "number":
            continue
        if not phrase.quantities:
            mention.kind, mention.field, mention.table = "column", figure, figure.table
        elif mention.word == "rate" or mention.kind == "word":
            phrase.drop(mention)


def _name_a_code(scene: Scene, figure: Field) -> None:
    """ "the oil price", where the one figure is called DCOILWTICO."""
    phrase, name = scene.phrase, figure.name.lower()
    if (
        not (figure.name.isupper() and name.isalnum())
        or vocabulary().knows(name)
        or "rate" in name
        or phrase.quantities
    ):
        return
    for price in (mention for mention in phrase.each("word") if mention.word == "price"):
        scene.reading.note(f"“{price.text}” was taken as {figure.name}, the only figure.")
        price.kind, price.field, price.table = "column", figure, figure.table
        phrase.drop(*(m for m in phrase.each("word") if len(m.word) > 2 and m.word in name))


def read_tallies(scene: Scene) -> None:
    """ "trips by month", where a row holds a count of trips: the table's noun means that column."""
    phrase = scene.phrase
    for mention in (m for m in phrase.each("table", "column") if _is_table_noun(scene, m)):
        tally, before = _amount_called(scene, mention), phrase.before(mention)
        alone = all(other.field == tally for other in phrase.quantities)
        measured = alone or before.kind in ("count", "aggregate", "period") or phrase.has("relation", "comparative")
        if tally and measured and (before.kind != "group" or mention.word in vocabulary().spending_words):
            mention.kind, mention.field, mention.optional = "column", tally, False


def _amount_called(scene: Scene, noun: Mention) -> Field | None:
    """The table's tally, its one figure, or the amount that has the noun for its last word: Weekly Sales."""
    catalog, table = scene.catalog, noun.table
    if tally := schema.tally(catalog, table):
        return tally
    if noun.kind != "table" or not noun.link or len(catalog.names) > 1:
        return None
    amounts = [field for field in schema.quantities(catalog, table) if field.column.additive]
    named = [field for field in amounts if words_of(field.name.partition("(")[0])[-1:] == (noun.word,)]
    counts_money = any(f.column.type == "decimal" or schema.is_money(f) for f in named) and scene.phrase.has("count")
    if len(named) == 1 and not (counts_money and not any(m.value == "amount" for m in scene.phrase.mentions)):
        return named[0]
    spent = noun.word in (*vocabulary().spending_words, "sale") and not scene.phrase.has("count")
    if spent and (main := schema.principal_quantity(catalog, table)) and main.column.additive:
        return main
    if (total := next((f for f in amounts if words_of(f.name) == ("total",)), None)) and _rows_are_others(scene, noun):
        return total
    only_value = len(amounts) == 1 and words_of(amounts[0].name) == ("value",) and not scene.phrase.has("count")
    figure = grains.figure_of(catalog, table) or (amounts[0] if only_value else None)
    generic = figure is not None and " ".join(words_of(figure.name)) in vocabulary().quantity_names
    return (
        figure
        if generic and not noun.link.is_guess and not any(link.target.kind == "column" for link in noun.rivals)
        else None
    )


def _rows_are_others(scene: Scene, noun: Mention) -> bool:
    """In a table of murders that has a row for each state, the rows are not the murders."""
    grain = grains.grain_of(scene.catalog, noun.table)
    named = {word for field in grain for word in words_of(field.name)}
    sure = noun.link is not None and not noun.link.is_guess and noun.is_plural
    return sure and bool(grain) and named.isdisjoint({"name", "title", noun.word})


def _is_table_noun(scene: Scene, mention: Mention) -> bool:
    phrase = scene.phrase
    if mention.kind == "table":
        return mention.word not in vocabulary().literal_rows and phrase.word_before(mention) not in (
            "in",
            "from",
        )
    counted = phrase.before(mention, "value").counts or phrase.before(mention).word == "most"
    return (
        mention.is_plural
        and mention.word in words_of(mention.table)
        and (counted or phrase.after(mention).kind == "group")
    )


def derive_takings(scene: Scene) -> None:
    """ "revenue", where each row is a sale that has only its price, and perhaps a quantity."""
    for mention in scene.phrase.each("word", "table"):
        sold = (
            mention.word == "dollar" and not scene.phrase.quantities and scene.phrase.before(mention).kind != "number"
        )
        if not (mention.word in _TAKINGS or sold) or (mention.link and mention.link.how == "exact"):
            continue
        found = schema.quantities(scene.catalog, scene.tables[0])
        if sold and "sale" in words_of(scene.tables[0]) + tuple(w for f in found for w in words_of(f.name)):
            found = [field for field in found if schema.is_money(field)]
        prices = [field for field in found if words_of(field.name)[-1:] == ("price",)]
        units = [field for field in found if spelled_out(words_of(field.name))[:1] in (("quantity",), ("unit",))]
        units = [field for field in units if field.column.additive]
        if len(prices) == 1 and len(found) == 1 + len(units) <= 2 and scene.timelines():
            price = prices[0]
            takings = (
                combine(scene, price, "*", units[0])
                if units
                else replace(price, column=replace(price.column, additive=True))
            )
            mention.kind, mention.field, mention.table, mention.link = "column", takings, price.table, None
            mention.optional = False
            scene.reading.note(f"“{mention.text}” was taken as the sum of {takings.name}.")
        else:
            mention.kind, mention.table, mention.link = "word", "", None


def name_plain_amounts(scene: Scene) -> None:
    """ "who was paid the most" is the Amount, "medals" their Total, and "stock price" the Price in a table of those."""
    if len(scene.catalog.names) > 1:
        return
    named = {words_of(f.name.partition("(")[0]): f for f in schema.quantities(scene.catalog, scene.tables[0])}
    for mention in scene.phrase.each("word", "table", "column"):
        if field := _plain_amount(scene, mention, named):
            scene.reading.note(f"“{mention.text}” was taken as {field.name}.")
            mention.kind, mention.field, mention.table = "column", field, field.table
            mention.link, mention.rivals, mention.optional = None, [], False


def _plain_amount(scene: Scene, mention: Mention, named: dict[Words, Field]) -> Field | None:
    if any(other is not mention for other in scene.phrase.quantities) and mention.length == 1:
        return None
    if mention.kind == "word":
        return _money(scene, mention, named)
    if mention.length > 1:
        return named.get((mention.word,)) if mention.kind == "table" and not mention.is_plural else None
    parts = [words for words, field in named.items() if words[-1:] == (mention.word,) and field.column.additive]
    fewest = 1 if scene.phrase.word_before(mention) == "total" else 2
    has_its_own = (mention.word,) in named or ("total", mention.word) in named
    return named.get(("total",)) if len(parts) >= fewest and not has_its_own else None


def _money(scene: Scene, word: Mention, named: dict[Words, Field]) -> Field | None:
    phrase = scene.phrase
    priced = any("price" in words or "quantity" in words for words in named)
    measured = phrase.after(word).kind == "extreme" or phrase.before(word).value == "sum"
    asks = word.word in _ANY_MONEY or (measured and word.word in _PAYING) or (priced and word.word in _SELLING)
    amounts = [field for words, field in named.items() if words[-1:] in _PLAIN and field.column.additive]
    amounts = amounts or [field for words, field in named.items() if priced and words == ("total",)]
    return amounts[0] if asks and len(amounts) == 1 else None


def read_years_of_names(scene: Scene) -> None:
    """With no dates, "in 2022" chooses among columns that have a year in their names, or repeats the table's name."""
    phrase = scene.phrase
    years = [mention for mention in phrase.each("number") if _YEAR.fullmatch(mention.text)]
    if len(years) != 1 or scene.timelines() or phrase.before(years[0]).kind in ("compare", "range", "top"):
        return
    year, dated = years[0], [name for name in scene.catalog.table(scene.tables[0]).columns if _YEAR.search(name)]
    if not dated and _YEAR.findall(scene.tables[0]) == [year.text]:
        phrase.drop(year)
    for mention in phrase.quantities if dated else ():
        links = (link for link in (mention.link, *mention.rivals) if link and link.target.kind == "column")
        if link := next((link for link in links if _YEAR.findall(link.target.column) == [year.text]), None):
            mention.link, mention.field, mention.rivals = link, scene.field_of(link), []
            phrase.drop(year)
