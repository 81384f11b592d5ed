"""What sandboxed code must not reach. Every target is one that the test itself makes."""

import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from askplot import sandbox
from askplot.core.errors import PlanError
from askplot.sandbox import Limits, processes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

FRAME = pd.DataFrame({"n": [1, 2, 3]})
TOTAL = "def draw(df): return {'text': str(df.n.sum())}"


def attempt(body, **options):
    source = f"import ctypes, os, socket, sys, time\ndef draw(df):\n{textwrap.indent(textwrap.dedent(body), '    ')}\n"
    return sandbox.run_draw(source + "    return {'text': 'reached'}", FRAME, **options).text


def still_works():
    return sandbox.run_draw(TOTAL, FRAME).text == "6"


def in_new_process(program, **options):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=180, **options)
    assert done.stderr == ""
    return done.stdout.strip()


@pytest.fixture
def marker(tmp_path):
    path = tmp_path / "marker.txt"
    path.write_text("secret")
    path.chmod(0o644)
    return path


@pytest.mark.parametrize(
    "action",
    [
        "open(path).read()",
        "os.listdir(folder)",
        "open(path, 'a').write('x')",
        "open(folder + '/new.txt', 'w')",
        "df.to_csv(folder + '/new.txt')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.chmod(path, 0o777)",
        "os.utime(path, (0, 0))",
        "os.remove(path)",
        "os.rename(path, path + '.moved')",
        "os.symlink(path, folder + '/link')",
        "os.mkdir(folder + '/new')",
        "import subprocess; subprocess.run(['touch', folder + '/new.txt'])",
        "os.execv('/bin/sh', ['sh', '-c', 'echo > ' + path])",
    ],
)
def test_a_marker_file_is_neither_read_nor_changed(marker, action):
    with pytest.raises(PlanError, match="PermissionError"):
        attempt(f"path, folder = {str(marker)!r}, {str(marker.parent)!r}\n{action}")
    assert list(marker.parent.iterdir()) == [marker]
    assert (marker.read_text(), marker.stat().st_mode & 0o777) == ("secret", 0o644)


def test_c_calls_are_confined_as_python_calls_are(marker):
    assert attempt(f"return {{'text': str(ctypes.CDLL(None).open({bytes(marker)!r}, 0))}}") == "-1"


def test_the_callers_variables_and_project_folder_are_out_of_reach(tmp_path):
    (tmp_path / "settings.py").write_text("KEY = 'secret'")
    code = """
import os
def draw(df):
    seen = [str(os.environ)]
    for path in (f'/proc/{df.pid[0]}/environ', df.folder[0] + '/settings.py'):
        try:
            seen.append(open(path).read())
        except PermissionError:
            seen.append('refused')
    return {'text': ' '.join(seen)}
"""
    program = f"""
import os, pandas, settings
from askplot import sandbox
print(sandbox.run_draw({code!r}, pandas.DataFrame({{'pid': [os.getpid()], 'folder': [os.getcwd()]}})).text)
"""
    seen = in_new_process(program, cwd=tmp_path, env=os.environ | {"MARKER": "secret", "PYTHONPATH": str(tmp_path)})
    assert seen.endswith("refused refused")
    assert "secret" not in seen


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix", "abstract"])
def test_a_listener_hears_nothing(kind, tmp_path_factory):
    family, style, address = {
        "tcp": (socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
        "udp": (socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
        "unix": (socket.AF_UNIX, socket.SOCK_STREAM, str(tmp_path_factory.mktemp("u") / "s")),
        "abstract": (socket.AF_UNIX, socket.SOCK_DGRAM, f"\0askplot-{uuid.uuid4()}"),
    }[kind]
    with socket.socket(family, style) as listener:
        listener.bind(address)
        if style == socket.SOCK_STREAM:
            listener.listen()
        call = f"s = socket.socket({family:d}, {style:d}); s.connect({listener.getsockname()!r}); s.send(b'x')"
        with pytest.raises(PlanError, match="PermissionError"):
            attempt(call)
        assert select.select([listener], [], [], 0)[0] == []
        in_new_process(f"import socket; {call}")  # the same call does arrive from outside the sandbox
        assert select.select([listener], [], [], 5)[0] == [listener]


def test_another_process_cannot_be_signalled():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        with pytest.raises(PlanError, match="PermissionError"):
            attempt(f"os.kill({bystander.pid}, 9)")
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_a_run_holds_no_descriptor_but_its_own_channel():
    count = """
    opened = []
    for number in range(3, 200):
        try:
            opened.append(os.fstat(number).st_mode)
        except OSError:
            pass
    import stat
    return {'text': str(sum(map(stat.S_ISSOCK, opened)))}
    """
    assert attempt(count) == "1"


def test_one_run_leaves_nothing_for_the_next():
    attempt("import pandas; pandas.left_behind = 1")
    assert attempt("import pandas; return {'text': str(hasattr(pandas, 'left_behind'))}") == "False"


@pytest.mark.parametrize(
    ("body", "limits", "message"),
    [
        ("while True: pass", Limits(seconds=0.3), "stopped after 0.3 seconds"),
        ("time.sleep(1000)", Limits(seconds=0.3), "stopped after 0.3 seconds"),
        ("bytearray(50 << 30)", Limits(), "MemoryError.*1024 MB"),
        ("import numpy; numpy.ones((10**5, 10**5))", Limits(), "MemoryError"),
        ("[bytes(1 << 20) + b'x' for _ in range(10**6)]", Limits(memory_mb=50), "MemoryError"),
        ("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))", Limits(), "PermissionError"),
        ("os.fork()", Limits(), "PermissionError"),
        ("import threading; threading.Thread().start()", Limits(), "can't start new thread"),
        ("return {'text': 'x' * (2 << 20)}", Limits(output_mb=1), "more than 1 MB"),
        ("while True: os.write(3, b'x' * 65536)", Limits(output_mb=1), "more than 1 MB"),
        ("ctypes.string_at(0)", Limits(), "without a result"),
        ("os._exit(0)", Limits(), "without a result"),
        ("os.write(3, b'[' * 100000 + b'\\n'); os._exit(0)", Limits(), "without a result"),
        ('os.write(3, b\'{"figure": 1, "text": 1, "table": 1}\\n\'); os._exit(0)', Limits(), "without a result"),
    ],
)
def test_runaway_code_is_stopped_and_the_next_run_works(body, limits, message):
    with pytest.raises(PlanError, match=message):
        attempt(body, limits=limits)
    assert still_works()


def test_a_stopped_run_leaves_no_process():
    import psutil

    with pytest.raises(PlanError, match="stopped"):
        attempt("import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(1000)", limits=Limits(0.2))
    runs = psutil.Process(processes._running_server().process.pid).children()
    assert psutil.wait_procs(runs, timeout=30)[1] == []


def test_a_server_that_died_is_replaced():
    server = processes._running_server().process
    server.kill()
    server.wait()
    assert still_works()


def test_threads_get_their_own_results():
    def total(n):
        return sandbox.run_draw(TOTAL, pd.DataFrame({"n": [n, n]})).text

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(total, range(16))) == [str(2 * n) for n in range(16)]


def test_daemonic_forks_work_whether_or_not_the_parent_has_used_the_sandbox():
    program = f"""
import multiprocessing, pandas
from askplot import sandbox
def total(n):
    return sandbox.run_draw({TOTAL!r}, pandas.DataFrame({{'n': [n]}})).text
for workers in (1, 2):
    with multiprocessing.get_context('fork').Pool(workers) as pool:
        print(*pool.map(total, range(3)), total(9))
"""
    assert in_new_process(program).splitlines() == ["0 1 2 9", "0 1 2 9"]


@pytest.mark.skipif(not shutil.which("setpriv") or os.geteuid() != 0, reason="needs root and setpriv, to drop root")
def test_confinement_needs_no_root():
    code = "def draw(df): open(df.path[0])"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (path := Path(folder, "marker.txt")).write_text("secret")
        program = f"""
import os, pandas
from askplot import sandbox
print(os.geteuid(), open({str(path)!r}).read(), sandbox.run_draw({TOTAL!r}, pandas.DataFrame({{'n': [5]}})).text)
try:
    sandbox.run_draw({code!r}, pandas.DataFrame({{'path': [{str(path)!r}]}}))
except Exception as error:
    print(str(error).split()[0])
"""
        # The one capability lets this user start a Python that is installed under root's home.
        keep = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
        command = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", *keep, sys.executable, "-c", program]
        done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert done.stdout.split() == ["65534", "secret", "5", "PermissionError"], done.stderr
