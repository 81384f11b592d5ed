"""The flow's folder alone, as Azure ML gets it: its requirements.txt is all that makes the environment."""

import shutil

import pytest
import yaml
from tests.support.installs import UV, copy_checkout, install, new_environment, run
from tests.support.promptflow import VIZ_FLOW, pf_environment
from tests.support.servers import free_port
from tests.support.serving import serving

pytestmark = pytest.mark.slow


def test_the_folder_is_served_from_a_clean_environment(tmp_path):
    flow = shutil.copytree(VIZ_FLOW, tmp_path / "viz_flow", ignore=shutil.ignore_patterns(".promptflow", "wheels"))
    source = copy_checkout(tmp_path / "source")
    run(*UV, "build", "--wheel", "--out-dir", "wheels", source, cwd=flow)
    shutil.rmtree(source)
    requirements = yaml.safe_load((flow / "flow.dag.yaml").read_text())["environment"]["python_requirements_txt"]
    programs = new_environment(tmp_path / "venv")
    install(programs, "--requirement", requirements, cwd=flow)

    port = free_port()
    where = ["--host", "127.0.0.1", "--port", str(port), "--skip-open-browser"]
    command = [programs / "pf", "flow", "serve", "--source", flow, "--engine", "fastapi", *where]
    with serving(command, port, cwd=tmp_path, env=pf_environment()) as client:
        answer = client.post("/score", json={"question": "top 5 states by number of workers"}).json()
    assert answer["status"] == "chart" and len(answer["table"]) == 5
