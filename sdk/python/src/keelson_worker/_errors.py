"""The exceptions that pass between a handler, the worker and its caller."""


class Fatal(Exception):
    """Raise this from a handler to fail the task with no further attempt."""

    def __init__(self, message: str, *, code: str = "fatal") -> None:
        super().__init__(message)
        self.code = code


class Retry(Exception):
    """Raise this from a handler to fail one attempt. The next waits at least `after` seconds."""

    def __init__(self, message: str, *, code: str = "retry", after: float | None = None) -> None:
        super().__init__(message)
        if after is not None and not 0 <= after < float("inf"):
            raise ValueError(f"`after` must be a number of seconds, not {after}")
        self.code = code
        self.after = after


# These two are not `Exception`s, so that a handler's `except Exception` cannot swallow them.
class Cancelled(BaseException):
    """A caller has cancelled the task."""


class LeaseLost(BaseException):
    """The task is no longer this worker's, and its result would be dropped."""


class ApiError(Exception):
    """The server refused a request."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(f"{status} {code}: {message}")
        self.status = status
        self.code = code
