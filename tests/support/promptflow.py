"""Run the `pf` command as a user would, under a HOME of its own and with nothing sent anywhere."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
VIZ_FLOW = ROOT / "flows" / "viz_flow"
PF = str(Path(sys.executable).with_name("pf"))


def pf_environment(env=None):
    home = Path(os.environ["ASKPLOT_HOME"]) / "user"
    settings = home / ".promptflow"
    if not settings.exists():
        settings.mkdir(parents=True)
        shutil.copy(ROOT / "pf.yaml", settings)
        # The version check has no switch, so it is told that it has just run.
        (settings / "pf_version_check.json").write_text('{"last_check_time": "2999-01-01 00:00:00.000000"}')
    quiet = {
        "HOME": str(home),
        "APPLICATIONINSIGHTS_CONTROLPLANE_DISABLED": "true",
        "PYTHON_KEYRING_BACKEND": "keyrings.alt.file.PlaintextKeyring",
        "XDG_DATA_HOME": str(home / "data"),
        "PF_WORKER_COUNT": "2",
    }
    return {**os.environ, **quiet, **{name: str(value) for name, value in (env or {}).items()}}


def pf(*args, cwd=ROOT, env=None, input=None, check=True):
    command = [PF, *map(str, args)]
    done = subprocess.run(
        command, cwd=cwd, env=pf_environment(env), input=input, capture_output=True, text=True, timeout=900
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def printed_json(done):
    """The JSON object that `pf` prints after its log lines."""
    text = "\n" + getattr(done, "stdout", done)
    return json.JSONDecoder().raw_decode(text[text.rindex("\n{\n") + 1 :])[0]


def flow_test(*inputs, flow=VIZ_FLOW, **options):
    """The outputs of `pf flow test` for inputs such as "question=top 5 states"."""
    return printed_json(pf("flow", "test", "--flow", flow, *(("--inputs", *inputs) if inputs else ()), **options))
