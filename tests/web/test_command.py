import os
import re
import signal
import socket
import subprocess
import sys

import httpx2
import pytest
from tests.support.web import Visitor

from askplot.cli import main


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_serves_its_data_and_clears_up_when_stopped(tmp_path, stop):
    (tmp_path / "shop.csv").write_text("city,sales\nOslo,1\nRome,2\n")
    command = [sys.executable, "-m", "askplot", "serve", "shop.csv", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx2.Client(base_url=url, timeout=120, trust_env=False) as client:
                assert Visitor(client).table_names() == ["shop"]
        finally:
            server.send_signal(stop)
        assert server.communicate(timeout=60)[1] == ""
    assert [path.name for path in tmp_path.iterdir()] == ["shop.csv"]


@pytest.mark.parametrize(
    ("arguments", "token", "said"),
    [
        (["--host", "0.0.0.0"], "", "set ASKPLOT_TOKEN"),
        ([], "short", "at least 16"),
        (["missing.csv"], "", "missing.csv"),
        (["-"], "", "stdin"),
        (["--port", "70000"], "", "Can't listen"),
    ],
)
def test_a_wrong_setting_stops_the_command(arguments, token, said, monkeypatch, capsys):
    monkeypatch.setenv("ASKPLOT_TOKEN", token)
    assert main(["serve", *arguments]) == 1
    assert said in capsys.readouterr().err


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "already in use" in capsys.readouterr().err
