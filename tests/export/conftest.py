import pytest

import askplot


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "sales.csv"
    path.write_text("地区,销售额\n华东,1200\n华南,800\n", encoding="utf-8")
    return askplot.Session(path, record=False).ask("销售额 by 地区").to_dict()["figure"]
