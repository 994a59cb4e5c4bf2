"""Run Keelson's tasks in your own Python processes."""

from ._errors import ApiError, Cancelled, Fatal, LeaseLost, Retry
from ._task import Task
from ._worker import Worker

__all__ = ["ApiError", "Cancelled", "Fatal", "LeaseLost", "Retry", "Task", "Worker"]
