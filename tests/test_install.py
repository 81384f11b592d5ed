"""askplot as someone gets it who has no checkout."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support.promptflow import ROOT, flow_test
from tests.support.sales import BY_REGION, totals, write_sales

pytestmark = pytest.mark.slow


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted changes are tested too."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Copy", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def installed(repository, tmp_path_factory):
    """The programs of a new environment that has the wheel and no extra."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", folder / "venv")
    programs = folder / "venv" / "bin"
    run(programs / "pip", "wheel", "--no-deps", "--wheel-dir", folder, repository)
    run(programs / "pip", "install", "--no-compile", "--constraint", ROOT / "requirements.txt", *folder.glob("*.whl"))
    return programs


def test_the_wheel_draws_charts_without_prompt_flow(installed, tmp_path):
    assert "promptflow" not in run(installed / "pip", "list")
    answer = json.loads(run(installed / "askplot", "ask", "map of workers by state", "--json", cwd=tmp_path))
    assert answer["status"] == "chart"
    run(installed / "askplot", "ask", "total sales by region", write_sales(tmp_path), "--out", "a.html", cwd=tmp_path)
    assert "West" in (tmp_path / "a.html").read_text()
    run(installed / "python", "-c", "import askplot.web, askplot.mcp, askplot.planners.kernel", cwd=tmp_path)


def test_the_wheel_has_every_file_of_the_product(installed, repository):
    (package,) = installed.parent.glob("lib/*/site-packages/askplot")
    shipped = run("git", "ls-files", "src/askplot", "plugins", "flows", "evaluations", "data", cwd=repository).split()
    names = [name.removeprefix("src/askplot/") for name in shipped]
    assert [name for name in names if not (package / name).exists()] == []


def test_the_flow_that_init_writes_runs(installed, tmp_path):
    run(installed / "askplot", "init", tmp_path)
    assert flow_test(flow="flows/viz_flow", cwd=tmp_path)["status"] == "chart"


def test_an_install_from_a_git_url_draws_a_chart(installed, repository, tmp_path):
    run(installed / "pip", "install", "--force-reinstall", "--no-deps", f"git+{repository.as_uri()}")
    printed = run(installed / "askplot", "ask", "total sales by region", write_sales(tmp_path), "--json", cwd=tmp_path)
    assert totals(json.loads(printed)) == BY_REGION
