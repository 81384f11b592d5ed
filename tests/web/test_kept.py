"""Work that outlives the server."""

import json

from tests.support.web import SHOP, Visitor, serving, totals

from askplot.core.home import home


def test_a_conversation_goes_on_after_a_restart_until_it_is_deleted():
    with serving(keep=True, max_answers=1) as client:
        visitor = Visitor(client, {"shop.csv": SHOP})
        visitor.fill({"slot": "column", "table": "shop", "column": "sales"}, {"Unit": "€"})
        visitor("POST", "/words", json={"word": "wonga", "meaning": "units"})
        visitor.card("total wonga")
        card = visitor.change(visitor.card("total sales by region"), "finish", {"Title": "Ours"})
        visitor("PUT", "/page/report", json={"title": "Review", "pins": [card["key"]]})
        cards = visitor("GET", "/page/cards").json()

    with serving(keep=True, max_conversations=1) as visitor.client:
        Visitor(visitor.client)
        assert visitor("GET", "/page/cards").json() == cards
        assert "North,42" in visitor("GET", f"/answers/{card['id']}.csv").text
        followed = visitor.ask("only Tea")
        assert (totals(followed), followed["plan"]["chart"]["title"]) == ({"South": 20, "North": 12, "West": 8}, "Ours")
        assert list(followed["plan"]["chart"]["units"].values()) == ["€"]
        assert visitor("GET", "/words").json() == [{"word": "wonga", "meaning": "units"}]
        assert visitor("GET", "/page/report").json()["pins"] == [{"key": card["key"], "title": "Ours"}]
        (listed,) = visitor.client.get("/api/conversations").json()
        assert (listed["title"], listed["files"], listed["answers"]) == ("total wonga", ["shop.csv"], 3)

        visitor("DELETE")
        assert (visitor("GET", "/tables").status_code, list(home().rglob("shop.csv"))) == (410, [])


def test_past_the_limit_work_is_refused_and_none_is_lost():
    large = {"notes.csv": "city,sales\n" + "Oslo,1\n" * 90_000}
    with serving(keep=True, keep_mb=1) as client:
        first, second = Visitor(client, large), Visitor(client)
        assert "Delete one to make room" in second.upload(large).json()["detail"]
        assert first.table_names() == ["notes"]
        first("DELETE")
        assert second.upload(large).status_code == 200


def test_a_conversation_from_a_newer_release_is_refused_and_can_be_deleted():
    with serving(keep=True) as client:
        visitor = Visitor(client, {"shop.csv": SHOP})
    (record,) = home().glob("conversations/*/conversation.json")
    record.write_text(json.dumps({"version": 2}))
    with serving(keep=True) as visitor.client:
        assert "newer askplot" in visitor("GET", "/tables").json()["detail"]
        assert visitor("DELETE").status_code == 204
        assert not record.parent.exists()
