"""Confining a process that is about to run a student's code. It needs Linux, and no privileges.

Landlock limits the files that the process can open, and keeps it from signalling or inspecting
any process that it did not start. A seccomp filter refuses the system calls that Landlock doesn't
cover, such as those of the network. Both pass on to whatever the process starts.
"""

import errno
import os
import socket
import sys
from collections.abc import Iterable
from pathlib import Path

from crossword import cache
from crossword.errors import CrosswordError
from crossword.files import data_path

_LANDLOCK_VERSION = 6  # the first that covers signals

_SYSTEM_PATHS = """
    /etc/ld.so.cache /etc/localtime /etc/fonts /etc/mime.types /usr/share /nix/store
    /dev/urandom /dev/zero /proc/self /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
"""
# setsid and setpgid are left out, so that all that a worker starts is timed and ended with it.
_ALLOWED_CALLS = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile
    open openat creat close close_range dup dup2 dup3 fcntl flock fsync fdatasync fadvise64
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 umask
    getdents getdents64 getcwd chdir fchdir readlink readlinkat truncate ftruncate
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
    brk mmap munmap mremap mprotect madvise msync membarrier futex rseq set_robust_list
    pipe pipe2 poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    fork vfork execve wait4 waitid exit exit_group arch_prctl set_tid_address restart_syscall
    kill tkill tgkill pause alarm getitimer setitimer sigaltstack
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    time times gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep
    uname sysinfo getrandom getrusage getrlimit getcpu sched_yield sched_getaffinity
"""
# Landlock would allow these on any file. They do nothing and succeed, so that copying works.
_IGNORED_CALLS = """
    chmod fchmod fchmodat utime utimes utimensat listxattr llistxattr flistxattr
"""
_NEW_NAMESPACES = 0x7E020000  # all the CLONE_NEW flags


def require_confinement(private: Iterable[Path] = ()) -> None:
    """Raise an error if this system can't confine code, or if that code could read these paths."""
    if reason := _what_is_missing():
        raise CrosswordError(
            f"students' code can't be confined here, as that needs {reason}."
            " To run it with all your own rights, add --unconfined"
        )
    for path in private:
        for folder in _readable_paths():
            if path.resolve().is_relative_to(folder.resolve()):
                raise CrosswordError(
                    f"{path} is in {folder}, which students' code can read, so move it elsewhere"
                )


def _what_is_missing() -> str:
    landlock = "Linux 6.12 or later, with Landlock"
    if sys.platform != "linux":
        return landlock
    from py_landlock import Landlock, LandlockError

    try:
        if Landlock().abi_version < _LANDLOCK_VERSION:
            return landlock
    except (LandlockError, OSError):
        return landlock
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "the system's libseccomp"
    return ""


def _readable_paths() -> list[Path]:
    """Programs and libraries, and the package with its data and its cache.

    A teacher's files may be in a checkout or in an environment's own folder, so neither is here.
    """
    prefixes = ["/", "/usr", "/usr/local", sys.prefix, sys.base_prefix]
    parts = ["bin", "lib", "lib64", "libexec", "pyvenv.cfg"]
    paths = [
        *(Path(prefix, part) for prefix in prefixes for part in parts),
        *(Path(each) for each in sys.path if each.endswith(("site-packages", "dist-packages"))),
        *map(Path, _SYSTEM_PATHS.split()),
        *(Path(__file__).parents[2], data_path(), cache.folder()),
    ]
    return [path for path in paths if os.path.exists(path)]


def confine(folder: Path) -> None:
    """Confine this process, which must have one thread, for good. It may write only in `folder`."""
    from py_landlock import AccessFs, Landlock

    rules, read = Landlock(), AccessFs.READ_FILE | AccessFs.EXECUTE
    for path in _readable_paths():
        rules.add_path_rule(path, access=read | AccessFs.READ_DIR if path.is_dir() else read)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.allow_read_write(folder).add_path_rule(folder, access=AccessFs.REFER)
    rules.apply()
    _filter_system_calls()


def _filter_system_calls() -> None:
    import termios

    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    calls = SyscallFilter(ERRNO(errno.ENOSYS))  # on which the C library tries an older call
    for name in _ALLOWED_CALLS.split():
        calls.add_rule(ALLOW, name)
    for name in _IGNORED_CALLS.split():
        calls.add_rule(ERRNO(0), name)
    for name in ("TCGETS", "TIOCGWINSZ", "FIONBIO", "FIONREAD", "FIOCLEX", "FIONCLEX"):
        calls.add_rule(ALLOW, "ioctl", Arg(1, EQ, getattr(termios, name)))
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _NEW_NAMESPACES, 0))
    calls.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0))  # only its own limits
    # asyncio needs a pair. Unlike a datagram socket, a stream can't send to an address.
    is_a_stream = Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    calls.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), is_a_stream)
    calls.add_rule(ERRNO(errno.EACCES), "socket")
    calls.load()
