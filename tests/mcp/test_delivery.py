import json
import struct

import pandas as pd
import pytest

import askplot
from askplot import export
from askplot.mcp.delivery import deliver


@pytest.mark.parametrize(
    ("height", "size", "sent"), [(1040, 50_000, True), (9000, 50_000, False), (1040, 10**6, False)]
)
def test_a_picture_that_clients_would_refuse_is_left_out(monkeypatch, height, size, sent):
    png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 1800, height) + bytes(size)
    monkeypatch.setattr(export, "image", lambda *_: png)
    answer = askplot.ask("total sales by city", pd.DataFrame({"city": ["Oslo", "Rome"], "sales": [1, 2]}))
    text, *pictures = deliver(answer, schema_only=False)
    assert (bool(pictures), "picture" in json.loads(text)) == (sent, not sent)
