"""What every system's driver is given."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from .postgres import Postgres


@dataclass(frozen=True, eq=False)
class Bench:
    postgres: Postgres
    keelson: Path
    cache: Path
    scratch: Path
    scale: float
    # Holds what several rows share, until the benchmark ends.
    lasting: ExitStack

    def scaled(self, size: int) -> int:
        return max(min(size, 4), round(size * self.scale))
