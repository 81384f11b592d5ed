"""New environments outside the checkout, made with uv and the pinned versions."""

import shutil
import subprocess
import sys

from tests.support.promptflow import ROOT

UV = (sys.executable, "-m", "uv")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_checkout(copy):
    """The working tree's files, so that uncommitted changes are tested too."""
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    return copy


def new_environment(folder):
    """Gives the folder of its programs."""
    run(*UV, "venv", "--no-config", "--python", sys.executable, folder)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


def install(programs, *arguments, cwd=None):
    pins = ("--constraint", ROOT / "requirements.txt")
    run(*UV, "pip", "install", "--no-config", "--python", programs.parent, *pins, *arguments, cwd=cwd)
