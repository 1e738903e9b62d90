import io
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder of its own, which looks like the checkout's root."""
    (tmp_path / "datasets").symlink_to(ROOT / "datasets")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def command():
    """The table that the command line prints for some words."""

    def run(words):
        line = [sys.executable, "-m", "potentia", *words.split(), "--format", "csv"]
        return pd.read_csv(io.BytesIO(subprocess.check_output(line)), float_precision="round_trip")

    return run


@pytest.fixture
def program():
    """Runs Python in a process of its own, which must end by itself, and well."""

    def run(source, **variables):
        Path("program.py").write_text(textwrap.dedent(source))
        done = subprocess.run(
            [sys.executable, "program.py"],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        return done

    return run
