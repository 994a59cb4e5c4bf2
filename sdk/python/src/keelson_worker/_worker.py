"""Claims tasks for the free slots, and drains."""

import logging
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any
from urllib.parse import quote

from ._attempt import Attempt
from ._client import Client, GaveUp
from ._errors import ApiError
from ._task import Task

log = logging.getLogger("keelson_worker")

_LARGEST_CLAIM = 500
# A drain lets the open claim finish, because tasks may be in its answer. So it is kept short.
_WAIT_SECONDS = 5


def _setting(given: str | None, variable: str) -> str:
    value = (given or os.environ.get(variable, "")).strip()
    if not value:
        raise ValueError(f"{variable} is not set")
    return value


class Worker:
    """Runs `handler` on the tasks of one queue, each in a thread of its own."""

    def __init__(
        self,
        queue: str,
        handler: Callable[[Task], object],
        *,
        concurrency: int = 1,
        drain_seconds: float = 20.0,
        url: str | None = None,
        token: str | None = None,
    ) -> None:
        if concurrency < 1:
            raise ValueError("concurrency must be at least 1")
        if not 0 <= drain_seconds <= threading.TIMEOUT_MAX:
            raise ValueError("drain_seconds must be a number of seconds")
        self._client = Client(_setting(url, "KEELSON_URL"), _setting(token, "KEELSON_TOKEN"))
        self._queue = queue
        self._handler = handler
        self._concurrency = concurrency
        self._drain_seconds = drain_seconds
        self._running: set[Attempt] = set()
        self._changed = threading.Condition()
        self._draining = threading.Event()
        self._error: Exception | None = None
        # Unlike a lock or an event, a SimpleQueue is safe to use from a signal handler.
        self._wake: SimpleQueue[None] = SimpleQueue()

    def run(self) -> None:
        """Works until SIGTERM, Ctrl-C or `stop`, then drains. Raises if a claim is refused."""
        if self._draining.is_set():
            raise RuntimeError("a worker runs only once")
        on_main = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGTERM, signal.SIGINT) if on_main else ()
        before = {number: signal.signal(number, lambda *_: self.stop()) for number in numbers}
        try:
            log.info("working on the queue %s with %d slots", self._queue, self._concurrency)
            threading.Thread(target=self._work, name="keelson-claim", daemon=True).start()
            self._wake.get()
            self._drain()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
            self._client.close()
        if self._error:
            raise self._error

    def stop(self) -> None:
        """Starts the drain, from any thread. A second call cuts it short."""
        self._wake.put(None)

    def _drain(self) -> None:
        with self._changed:
            self._draining.set()
            self._changed.notify_all()
            log.info("draining, with %d running", len(self._running))
        with suppress(Empty):
            self._wake.get(timeout=self._drain_seconds)
        with self._changed:
            self._concurrency = 0
            for attempt in self._running:
                attempt.abandon()
            if self._running:
                log.warning("left %d unfinished, to run elsewhere", len(self._running))

    def _work(self) -> None:
        try:
            while slots := self._free_slots():
                for claimed in self._claim(slots):
                    self._start(Attempt(self._client, claimed))
        except GaveUp:
            pass
        except Exception as error:
            self._error = error
            if not self._draining.is_set():
                self.stop()
        with self._changed:
            self._changed.wait_for(lambda: not self._running)
        self._wake.put(None)

    def _free_slots(self) -> int:
        """Waits for at least one. Returns 0 once the drain has begun."""
        with self._changed:
            while not self._draining.is_set():
                if free := self._concurrency - len(self._running):
                    return free
                self._changed.wait()
            return 0

    def _claim(self, slots: int) -> list[dict[str, Any]]:
        path = f"/v1/queues/{quote(self._queue, safe='')}/claim?wait={_WAIT_SECONDS}"
        try:
            reply = self._client.post(
                path, {"max": min(slots, _LARGEST_CLAIM)}, unless=self._draining
            )
        except ApiError as refusal:
            if refusal.status != 500:
                raise
            log.error("the server could not answer a claim: %s", refusal)
            self._draining.wait(_WAIT_SECONDS)
            return []
        return list(reply["items"])

    def _start(self, attempt: Attempt) -> None:
        def run() -> None:
            try:
                attempt.run(self._handler)
            finally:
                with self._changed:
                    self._running.discard(attempt)
                    self._changed.notify_all()

        with self._changed:
            # The answer to a claim can arrive after a drain that was cut short.
            if self._concurrency:
                # A daemon, so that a handler that never returns cannot keep the process alive.
                threading.Thread(target=run, name="keelson-task", daemon=True).start()
                self._running.add(attempt)
