"""askplot as a newcomer gets it: from a fresh clone, a wheel or a git URL."""

import json
import os
import re
import shlex

import pytest

from tests.support.installs import UV, copy_checkout, install, new_environment, run
from tests.support.promptflow import pf_environment, printed_json
from tests.support.sales import BY_REGION, SALES, totals, write_sales
from tests.support.servers import free_port
from tests.support.serving import serving
from tests.support.web import Visitor

pytestmark = pytest.mark.slow

QUESTION = "total sales by region"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    copy = copy_checkout(tmp_path_factory.mktemp("repository"))
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Copy", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*UV, "build", "--out-dir", folder, repository)  # by way of the source distribution
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The two installs take turns in one environment, so that the libraries are compiled once."""
    return new_environment(tmp_path_factory.mktemp("installed"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def origin(request, programs, repository, wheel):
    url = wheel.as_uri() if request.param == "wheel" else f"git+{repository.as_uri()}"
    install(programs, "--exact", "--reinstall-package", "askplot", f"askplot @ {url}")
    return url


def test_it_draws_charts_with_no_extra(origin, programs, tmp_path):
    absent = "from importlib.util import find_spec; assert not find_spec('promptflow')"
    run(programs / "python", "-c", f"{absent}; import askplot.mcp, askplot.planners.kernel, statsmodels", cwd=tmp_path)
    answer = json.loads(run(programs / "askplot", "ask", "map of workers by state", "--json", cwd=tmp_path))
    assert answer["figure"]["data"][0]["type"] == "choropleth"
    asked = ("ask", QUESTION, write_sales(tmp_path), "--json", "--out", "a.html")
    assert totals(json.loads(run(programs / "askplot", *asked, cwd=tmp_path))) == BY_REGION
    assert "West" in (tmp_path / "a.html").read_text("utf-8")


def test_it_has_every_file_of_the_product(origin, programs, repository):
    (package,) = programs.parent.glob("**/site-packages/askplot")
    shipped = run("git", "ls-files", "src/askplot", "plugins", "flows", "evaluations", "data", cwd=repository).split()
    names = [name.removeprefix("src/askplot/") for name in shipped]
    assert [name for name in names if not (package / name).exists()] == []
    assert {path.name for path in package.parent.glob("askplot-*/licenses/*")} == {"LICENSE", "NOTICE.md"}


def test_it_serves_the_page(origin, programs, tmp_path):
    port = free_port()
    with serving([programs / "askplot", "serve", "--no-browser", "--port", str(port)], port, cwd=tmp_path) as client:
        parts = re.findall(r'(?:src|href)="/?(static/[^"]+)"', client.get("/").text)
        assert parts and all(client.get(f"/{part}").is_success for part in (*parts, "chart", "plotly.js"))
        assert totals(Visitor(client, {"sales.csv": SALES}).ask(QUESTION)) == BY_REGION


def test_it_runs_the_flow_that_init_writes(origin, programs, tmp_path):
    run(programs / "askplot", "init", tmp_path)
    assert origin in (tmp_path / "requirements.txt").read_text("utf-8")
    install(programs, "--requirement", tmp_path / "requirements.txt")
    inputs = ("--inputs", f"question={QUESTION}", f"data={write_sales(tmp_path)}")
    printed = run(
        programs / "pf", "flow", "test", "--flow", "flows/viz_flow", *inputs, cwd=tmp_path, env=pf_environment()
    )
    assert totals(printed_json(printed)) == BY_REGION


def test_a_fresh_clone_runs_the_readme_s_two_commands(repository, tmp_path):
    run("git", "clone", repository, tmp_path)
    block = re.search(r"```sh\n(.*?)```", (tmp_path / "README.md").read_text("utf-8"), re.DOTALL)[1]
    (_, *draw), (_, *test) = map(shlex.split, block.splitlines())
    env = {name: value for name, value in os.environ.items() if not name.startswith(("VIRTUAL_ENV", "PYTEST_"))}
    run(*UV, *draw, cwd=tmp_path, env=env)
    assert "Oceania" in (tmp_path / "chart.html").read_text("utf-8")
    # All of the tests would be this run over again.
    assert " passed" in run(*UV, *test, "-n", "0", "tests/language", cwd=tmp_path, env=env)
    assert run("git", "status", "--porcelain", cwd=tmp_path) == ""
