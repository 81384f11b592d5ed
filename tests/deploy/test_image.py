"""The Dockerfile's install and start commands, run in a clean folder in place of an image."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from tests.support.promptflow import ROOT, pf_environment
from tests.support.servers import free_port
from tests.support.serving import serving

_TEXT = re.sub(r"(?m)^#.*\n", "", (ROOT / "deploy" / "Dockerfile").read_text()).replace("\\\n", " ")
STEPS = [tuple(line.split(maxsplit=1)) for line in _TEXT.splitlines() if line]


def argument(instruction):
    return next(value for name, value in reversed(STEPS) if name == instruction)


def build(app):
    """Every step after WORKDIR. Those before it prepare the operating system."""
    environment = os.environ | {"PIP_COMPILE": "false"}  # compiling every module takes minutes
    left_out = [line.removeprefix("**/") for line in (ROOT / ".dockerignore").read_text().split()]
    for name, value in STEPS[STEPS.index(("WORKDIR", "/app")) :]:
        if name == "RUN":
            value = re.sub(r"^python ", f"{sys.executable} ", value)
            done = subprocess.run(value, shell=True, cwd=app, env=environment, capture_output=True)
            assert done.returncode == 0, done.stderr.decode()
        elif name == "COPY":
            *sources, target = value.split()
            (app / target).mkdir(parents=True, exist_ok=True)
            for source in map(ROOT.joinpath, sources):
                if source.is_dir():
                    shutil.copytree(source, app / target, ignore=shutil.ignore_patterns(*left_out), dirs_exist_ok=True)
                else:
                    shutil.copy(source, app / target)


def test_the_server_runs_as_the_user_that_the_image_adds():
    user = argument("USER")
    assert int(user) > 0 and f"--uid {user} " in _TEXT


@pytest.mark.slow
def test_the_image_s_commands_serve_a_chart(tmp_path):
    app = tmp_path / "app"
    app.mkdir()
    build(app)
    built = set(app.rglob("*"))

    environment, port = pf_environment({"PYTHONDONTWRITEBYTECODE": "1"}), free_port()
    home = environment["HOME"]
    Path(home, ".promptflow", "pf.yaml").unlink()  # the image has only the one in /app
    environment |= dict(pair.replace("/home/askplot", home).split("=") for pair in argument("ENV").split())

    def on_loopback(command):
        return json.loads(command.replace("0.0.0.0", "127.0.0.1").replace("8080", str(port)))

    with serving(on_loopback(argument("CMD")), port, cwd=app, env=environment) as client:
        answer = client.post("/score", content=(ROOT / "deploy" / "azure" / "request.json").read_text()).json()
        health_check = on_loopback(argument("HEALTHCHECK").partition("CMD")[2])
        subprocess.run([sys.executable, *health_check[1:]], check=True, env={})
    assert answer["status"] == "chart" and len(answer["table"]) == 5
    assert str(app) in answer["code"], "the sample must come from the installed package"
    assert set(app.rglob("*")) == built, "the image's user can't write to /app"
