"""The figures of one run, and the check that makes them count."""

import math
import statistics

Sample = dict[str, float]
# The pause between two latency samples, in seconds, so that each meets an idle system.
IDLE_GAP = 0.005


class WrongResultError(Exception):
    pass


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise WrongResultError(f"{what}: wanted {wanted!r:.300}, found {found!r:.300}")


def percentiles(seconds: list[float]) -> Sample:
    ordered = sorted(seconds)
    return {"p50": statistics.median(ordered), "p99": ordered[math.ceil(len(ordered) * 0.99) - 1]}
