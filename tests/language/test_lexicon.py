import pytest

from askplot.language import currencies, periods, plural, scales, singular, totals, units

NOUNS = "city:cities box:boxes day:days person:people movie:movies status:statuses class:classes shoe:shoes sku:skus"


@pytest.mark.parametrize(("one", "many"), [pair.split(":") for pair in f"{NOUNS} series:series".split()])
def test_a_noun_goes_to_its_plural_and_back(one, many):
    assert (plural(one), plural(many), singular(many), singular(one)) == (many, many, one, one)


def test_a_plural_keeps_its_phrase_and_case():
    assert [plural(noun) for noun in ("Sales Person", "SKU", "Q1")] == ["Sales People", "SKUs", "Q1"]


def test_scales_currencies_units_and_periods():
    assert [scales.factor(word) for word in ("Millions", "k", "kilo")] == [1e6, 1e3, None]
    names = ("Population (thousands)", "Sales £m", "deaths per million", "Visits ('000)", "Over 10,000")
    assert [scales.stated_in(name) for name in names] == [1e3, 1e6, 1, 1e3, 1]
    assert [currencies.sign(word) for word in ("Euros", "USD", "£", "peso")] == ["€", "$", "£", None]
    assert (units.factor("minutes", "hrs"), units.factor("km", "feet")) == pytest.approx((1 / 60, 3280.84))
    assert units.factor("kg", "km") is None
    assert (periods.month_number("Fevrier"), periods.weekday_number("Thurs.")) == (2, 4)


@pytest.mark.parametrize("label", ["World", "Global", "Worldwide", "Total", "All ages", "Both sexes", "Insgesamt"])
def test_the_whole_has_many_names(label):
    assert totals.is_grand_total(label)


@pytest.mark.parametrize("label", ["Europe", "East total", "Subtotal", "Arab World", "Allen", "Global South"])
def test_a_part_is_not_the_whole(label):
    assert not totals.is_grand_total(label)
