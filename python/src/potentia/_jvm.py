"""Starts the JVM, or joins the one that the process has, and finds the engine's classes in it."""

import ctypes
import gc
import os
import re
import subprocess
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import _jpype
import jpype
import jpype.config

from ._errors import BadInput, JvmError

Java: TypeAlias = Any
"""A Java object or class, whose members JPype finds only at run time."""

BUNDLE = Path(__file__).with_name("_bundle")
_JAVA_VERSION = 25
_ELSEWHERE = "use potentia in a process of its own"

_lock = threading.Lock()
_loader: Future[Java] | None = None
_forked = False


def java(name: str) -> Java:
    """A class of the JDK or of the engine. Every use of Java begins here."""
    global _loader
    if _forked:
        raise JvmError(
            "a JVM does not survive a fork; start processes with"
            " multiprocessing.get_context('spawn'), or use threads"
        )
    with _lock:
        if _loader is None:
            _loader = Future()
            # On a thread of its own, where Ctrl-C cannot leave the JVM half started.
            threading.Thread(target=_load, args=[_loader]).start()
    loader = _loader.result()
    if not jpype.isJVMStarted():
        raise JvmError("the JVM was shut down, and cannot start again; restart Python")
    return _find(name, loader)


@contextmanager
def python_errors() -> Iterator[None]:
    """Raises what the engine throws as Python's own exceptions."""
    bad_input = java("org.potentia.model.BadInputException")
    try:
        yield
    except jpype.JException as error:
        message = str(error.getMessage())
        if isinstance(error, bad_input):
            raise BadInput(message, (str(key).replace("-", "_") for key in error.keys())) from None  # noqa: SIM118
        if isinstance(error, java("java.io.IOException")):
            raise OSError(message) from None
        if isinstance(error, java("java.lang.OutOfMemoryError")):
            remedy = "set POTENTIA_JAVA_OPTS=-Xmx16g or the like, and restart Python"
            raise MemoryError(f"{message}; for a larger heap, {remedy}") from None
        raise


@cache
def _find(name: str, loader: Java) -> Java:
    return jpype.JClass(name, loader=loader)


def _load(loader: Future[Java]) -> None:
    try:
        if not jpype.isJVMStarted():
            _start()
        loader.set_result(_class_loader())
    except Exception as error:
        loader.set_exception(error)
    finally:
        if jpype.isJVMStarted():
            # At exit the JVM would wait for ever for the thread that started it.
            jpype.JClass("java.lang.Thread").detach()


def _start() -> None:
    if _has_jvm_library():
        raise JvmError(f"this process has a JVM that JPype cannot reach; {_ELSEWHERE}")
    added = os.environ.get("POTENTIA_JAVA_OPTS", "").split()
    flags = _flags(added)
    # A JVM that refuses its flags ends the whole process, so another process tries them first.
    if added or {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"} & os.environ.keys():
        command = [str(BUNDLE / "runtime/bin/java"), *flags, "--version"]
        trial = subprocess.run(command, capture_output=True, text=True)
        if trial.returncode:
            raise JvmError(
                "the JVM does not start; correct POTENTIA_JAVA_OPTS or JAVA_TOOL_OPTIONS, and"
                f" restart Python:\n{trial.stdout}{trial.stderr}"
            )
    library = next(BUNDLE.glob("runtime/lib/server/libjvm.*"))
    jpype.startJVM(*flags, jvmpath=library, interrupt=False)


def _flags(added: list[str]) -> list[str]:
    """The launcher's, and those that a JVM needs inside Python."""
    files = (BUNDLE / "app/jvm.flags", BUNDLE / "app/compiler.flags")
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    flags = [line for line in lines if line.startswith("-")]
    if not any(re.fullmatch(r"-XX:\+Use\w+GC", flag) for flag in added):
        flags.append("-XX:+UseSerialGC")
    # -Xrs leaves Ctrl-C and the other signals to Python.
    return [*flags, "-Xrs", "--enable-native-access=ALL-UNNAMED", *added]


def _has_jvm_library() -> bool:
    try:
        ctypes.CDLL("libjvm.so", mode=os.RTLD_NOLOAD)
    except OSError:
        return False
    return True


def _class_loader() -> Java:
    """One that sees only the JDK and our jars, so that no other library's versions mix in."""
    version = str(jpype.JClass("java.lang.System").getProperty("java.specification.version"))
    if float(version) < _JAVA_VERSION:
        raise JvmError(
            f"another library has started Java {version}, and potentia needs {_JAVA_VERSION};"
            f" give that library a newer Java, or {_ELSEWHERE}"
        )
    # Unlike --add-modules, this prints no warning, and serves in a JVM that is running already.
    jpype.JClass("jdk.internal.module.Modules").loadModule("jdk.incubator.vector")
    jar = jpype.JClass("java.net.URI")((BUNDLE / "app/potentia.jar").as_uri()).toURL()
    jdk = jpype.JClass("java.lang.ClassLoader").getPlatformClassLoader()
    return jpype.JClass("java.net.URLClassLoader")([jar], jdk)


def _after_fork() -> None:
    """The child has the JVM's memory without its threads, so all that waits for them hangs."""
    global _forked
    _forked = _forked or _loader is not None or jpype.isJVMStarted()
    if _forked:
        jpype.config.onexit = False
        gc.callbacks[:] = [hook for hook in gc.callbacks if hook is not _jpype._collect]


os.register_at_fork(after_in_child=_after_fork)
