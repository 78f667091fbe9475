"""Runs the library's long calls on another thread, so that the caller still gets Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures import TimeoutError as FutureTimeout
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from tengen import _core

Result = TypeVar("Result")

_POLL_SECONDS = 0.05


class Job:
    """One long call, which can have the waiting thread run the user's code."""

    def __init__(self) -> None:
        self.stop = _core.Stop()
        self._requests: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._is_abandoned = False

    def run(self, work: Callable[[], Result]) -> Result:
        with ThreadPoolExecutor(1) as thread:
            try:
                outcome = thread.submit(work)
                outcome.add_done_callback(lambda _: self._requests.put(None))
                self._serve()
            finally:
                self._is_abandoned = True
                self.stop.request()
        return outcome.result()

    def _serve(self) -> None:
        while True:
            # A signal that another thread has received does not end a wait.
            try:
                request = self._requests.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            if request is None:
                return
            action, answer = request
            answer.set_result(action())

    def ask_caller(self, action: Callable[[], Result]) -> Result:
        """Runs `action` on the caller's thread. If it raises, so does `run`."""
        answer: Future[Result] = Future()
        self._requests.put((action, answer))
        while not self._is_abandoned:
            with suppress(FutureTimeout):
                return answer.result(_POLL_SECONDS)
        raise InterruptedError
