"""Confinement on Linux: Landlock says which files can be read, and seccomp forbids all but reading and computing."""

import errno
import fcntl
import os
import sys
import sysconfig
import zoneinfo
from contextlib import suppress
from pathlib import Path

import pyseccomp as seccomp
from py_landlock import AccessFs, Landlock

# Any call that is not listed fails, so there is no socket, new process or thread, signal to another process, or change
# to a file, even for root. The names cover x86-64 and ARM64.
HARMLESS_CALLS = (
    *("read", "readv", "pread64", "write", "writev", "lseek", "close", "getdents64", "getcwd"),
    *("stat", "lstat", "fstat", "newfstatat", "statx", "access", "faccessat", "faccessat2", "readlink", "readlinkat"),
    *("brk", "mmap", "mremap", "munmap", "mprotect", "futex", "sched_yield", "sched_getaffinity", "getrandom"),
    *("rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall", "exit", "exit_group"),
    *("clock_gettime", "clock_getres", "clock_nanosleep", "nanosleep", "gettimeofday", "time", "times", "getrusage"),
    *("getpid", "gettid", "getuid", "geteuid", "getgid", "getegid", "uname", "sysinfo"),
)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
FIRST_PRIVILEGED_ADVICE = 100  # MADV_HWPOISON
OWN_MAP = "/proc/self/maps"
SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache")


class Confinement:
    """Prepared once in the server, and applied by each of its forks."""

    def __init__(self) -> None:
        self.files = _readable_files()
        self.calls = _allowed_calls()

    def apply(self) -> None:
        # scikit-learn finds its BLAS in the process's own memory map. Held open, it stays the file that the rule names.
        os.open(OWN_MAP, os.O_RDONLY)
        self.files.add_path_rule(OWN_MAP, access=AccessFs.READ_FILE).apply()
        self.calls.load()


def _readable_files() -> Landlock:
    python = (sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", *sys.path)
    rules = Landlock(strict=False)  # an older Landlock lacks only rights that the seccomp filter withholds anyway
    for path in map(Path, (*python, *SYSTEM_LIBRARIES, *zoneinfo.TZPATH)):
        if path.is_dir():
            rules.allow_read(path)
        elif path.is_file():
            rules.add_path_rule(path, access=AccessFs.READ_FILE)
    return rules


def _allowed_calls() -> seccomp.SyscallFilter:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))

    def allow(name: str, *conditions: seccomp.Arg) -> None:
        with suppress(OSError):  # unknown to this libseccomp, so it stays forbidden
            calls.add_rule(seccomp.ALLOW, name, *conditions)

    for name in HARMLESS_CALLS:
        allow(name)
    allow("open", seccomp.Arg(1, seccomp.MASKED_EQ, WRITING, 0))
    allow("openat", seccomp.Arg(2, seccomp.MASKED_EQ, WRITING, 0))
    allow("madvise", seccomp.Arg(2, seccomp.LT, FIRST_PRIVILEGED_ADVICE))
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # reading a limit, not setting one
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    return calls
