"""Waits for the engine, shows its progress and notes, and stops it on Ctrl-C."""

import logging
import time
from typing import NoReturn

from tqdm import tqdm

from ._jvm import Java, java, python_errors

_POLL_MILLISECONDS = 100
_SECONDS_WITHOUT_BAR = 1.0

_log = logging.getLogger("potentia")


def call(method: str, *arguments: object, progress: bool = False) -> tuple[Java, list[str]]:
    """The result and the notes of a method of the engine's `Binding`."""
    start = getattr(java("org.potentia.internal.python.Binding"), method)
    bar_time = time.monotonic() + _SECONDS_WITHOUT_BAR
    bar: tqdm[NoReturn] | None = None
    notes: list[str] = []
    work = start(*arguments)
    try:
        while True:
            ended = work.endsWithin(_POLL_MILLISECONDS)
            for note in map(str, work.notesFrom(len(notes))):
                if bar is not None:
                    bar.clear()
                notes.append(note)
                _log.warning("%s", note)
            if ended:
                break
            done, expected = map(int, work.progress())
            if bar is not None:
                bar.total = expected
                bar.update(done - bar.n)
            elif progress and expected and time.monotonic() > bar_time:
                bar = tqdm(
                    total=expected, initial=done, unit=" samples", unit_scale=True, leave=False
                )
    except BaseException:
        work.cancel()
        raise
    finally:
        if bar is not None:
            bar.close()
    with python_errors():
        return work.result(), notes
