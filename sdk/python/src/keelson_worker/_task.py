"""A task, as its handler sees it."""

import threading
from typing import Any

from ._errors import Cancelled, LeaseLost
from ._payload import PROGRESS_BYTES, snapshot


class Task:
    """One attempt at a task. Make one yourself to test a handler with no server."""

    def __init__(
        self,
        input: Any = None,
        *,
        id: str = "",
        name: str | None = None,
        attempt: int = 1,
        progress: Any = None,
    ) -> None:
        self.id = id
        self.name = name
        self.input = input
        self.attempt = attempt
        self._progress = progress
        self._cancelled = False
        self._lease_lost = False
        self._interrupted = threading.Event()

    @property
    def progress(self) -> Any:
        """What this attempt last reported, or else what an earlier one did, or else None."""
        return self._progress

    @property
    def cancelled(self) -> bool:
        """Whether a caller has cancelled the task."""
        return self._cancelled

    @property
    def lease_lost(self) -> bool:
        """Whether the task has stopped being this worker's."""
        return self._lease_lost

    def report(self, progress: object) -> None:
        """Sets the progress that the next heartbeat carries. It must be JSON, up to 64 KiB."""
        self._progress = snapshot(progress, PROGRESS_BYTES)

    def check(self) -> None:
        """Raises `LeaseLost` or `Cancelled` if the handler should stop."""
        if self._lease_lost:
            raise LeaseLost
        if self._cancelled:
            raise Cancelled

    def sleep(self, seconds: float) -> None:
        """Sleeps, but raises like `check` as soon as the handler should stop."""
        self._interrupted.wait(seconds)
        self.check()

    def _cancel(self) -> None:
        self._cancelled = True
        self._interrupted.set()

    def _lose_lease(self) -> None:
        self._lease_lost = True
        self._interrupted.set()
