"""The JVM shares a process with signals, threads, forks and other libraries."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import potentia

ENDLESS = """
import potentia
try:
    potentia.estimate("grid:8x8", samples=1e12, threads=1, out="run")
except KeyboardInterrupt:
    print(len(potentia.estimate("grid:2x2", samples=10)))
"""


def test_a_long_call_shows_a_bar_and_ctrl_c_saves_and_stops_it():
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell's background job, as CI's step is, ignores the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            shown = b""
            while b"k samples/s" not in shown and b"M samples/s" not in shown:
                shown += child.stderr.read1()
                assert child.poll() is None, shown
            child.send_signal(signal.SIGINT)
            out, _ = child.communicate(timeout=60)
        finally:
            child.kill()
    assert (child.returncode, out) == (0, b"4\n")
    assert b"/1.00T" in shown
    assert any(file.stat().st_size for file in Path("run/checkpoints").iterdir())


def test_threads_get_the_results_of_one():
    model = potentia.read("grid:4x4", slip=0.1)

    def run(seed):
        return potentia.estimate(model, samples=500, seed=seed)

    with ThreadPoolExecutor(4) as pool:
        for seed, table in enumerate(pool.map(run, range(12))):
            assert_frame_equal(table, run(seed), check_exact=True)


def test_threads_may_start_the_jvm_which_says_nothing_and_needs_no_java(program):
    done = program(
        """
        from concurrent.futures import ThreadPoolExecutor
        import potentia
        with ThreadPoolExecutor(3) as pool:
            for table in pool.map(potentia.estimate, ["grid:1x2"] * 3):
                print(len(table), table.attrs["notes"])
        """,
        PATH="",
        JAVA_HOME="",
    )
    assert done.stdout == "2 []\n" * 3
    assert "WARNING" not in done.stderr


def test_a_fork_works_before_the_first_call_and_is_refused_after(program):
    done = program(
        """
        import gc, os, sys
        import potentia

        def in_child(work):
            sys.stdout.flush()
            if os.fork() == 0:
                work()
                sys.exit()
            assert os.wait()[1] == 0

        def refused():
            for _ in range(5):  # JPype answers a growing heap with a collection in Java.
                ballast.append([[] for _ in range(300_000)])
                gc.collect()
            for attempt in (lambda: potentia.estimate(model), lambda: potentia.read("grid:1x1")):
                try:
                    attempt()
                except potentia.JvmError as error:
                    print("spawn" in str(error))

        ballast = []
        in_child(lambda: print(potentia.read("grid:1x2").states))
        model = potentia.read("grid:1x3")
        in_child(refused)
        print(len(potentia.estimate(model, samples=10)))
        """
    )
    assert done.stdout.splitlines() == ["['(0, 0)', '(0, 1)']", "True", "True", "3"]


def test_a_pool_works_if_spawned_and_fails_without_hanging_if_forked(program):
    done = program(
        """
        import multiprocessing, potentia
        if __name__ == "__main__":
            model = potentia.read("grid:1x2")
            for method in ("spawn", "fork"):
                with multiprocessing.get_context(method).Pool(1) as pool:
                    try:
                        print(len(pool.apply(potentia.estimate, [model], {"samples": 10})))
                    except potentia.JvmError:
                        print("refused")
        """
    )
    assert done.stdout == "2\nrefused\n"


LIBRARY = Path(potentia.__file__).parent / "_bundle/runtime/lib/server/libjvm.so"


def test_another_librarys_jvm_serves(program):
    done = program(
        f"""
        import jpype, potentia
        jpype.startJVM(jvmpath={str(LIBRARY)!r}, convertStrings=True)
        table = potentia.estimate("grid:1x2", samples=10)
        print(list(table.state), table.attrs["notes"])
        """
    )
    assert done.stdout == "['(0, 0)', '(0, 1)'] []\n"


def refusal(program, preparation, **variables):
    source = f"""
        import ctypes, jpype, potentia
        {preparation}
        for _ in range(2):
            try:
                potentia.read("grid:1x2")
            except potentia.JvmError as error:
                print(error)
        """
    return program(source, **variables).stdout


def test_an_older_jvm_is_refused(program):
    homes = [home for home in Path("/usr/lib/jvm").glob("*") if "17" in home.name]
    libraries = [library for home in homes for library in home.glob("lib/server/libjvm.so")]
    if not libraries:
        pytest.skip("no Java 17")
    assert "started Java 17" in refusal(program, f"jpype.startJVM({str(libraries[0])!r})")


def test_a_jvm_out_of_reach_is_refused(program):
    assert "cannot reach" in refusal(program, f"ctypes.CDLL({str(LIBRARY)!r})")
    assert "shut down" in refusal(program, "potentia.read('grid:1x1'); jpype.shutdownJVM()")


def test_a_flag_that_java_refuses_does_not_end_python(program):
    assert "Too small maximum heap" in refusal(program, "", POTENTIA_JAVA_OPTS="-Xmx1k")
