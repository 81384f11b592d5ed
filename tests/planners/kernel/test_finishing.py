from tests.support.endpoint import Endpoint

import askplot


def test_schema_only_hides_the_members_that_an_earlier_chart_names(sales, by_city):
    with Endpoint([by_city(options={"highlighted": ["Lyon"]}), by_city()]) as server:
        session = askplot.Session({"sales": sales}, model=server.model(), schema_only=True)
        assert session.ask("amount by city").plan["chart"]["highlighted"] == ["Lyon"]
        session.ask("the same again")
    assert "Plan:" in server.last_message() and "Lyon" not in server.last_message()


def test_a_number_in_an_annotation_needs_a_source(ask, by_city):
    _, server = ask([by_city(options={"annotations": [{"text": "Up 37%"}]}), by_city()])
    assert "37% in `annotations`" in server.last_message()
