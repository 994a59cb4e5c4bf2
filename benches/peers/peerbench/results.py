"""The figures gathered so far."""

import statistics
from dataclasses import dataclass, field

from .samples import Sample


@dataclass
class Measurement:
    size: int
    samples: list[Sample]
    statements: list[str] = field(default_factory=list)

    def median(self, figure: str) -> float:
        return statistics.median(sample[figure] for sample in self.samples)


@dataclass
class Results:
    setup: dict[str, str]
    # By row, and then by system.
    rows: dict[str, dict[str, Measurement]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    def find(self, row: str, system: str) -> Measurement | None:
        return self.rows.get(row, {}).get(system)
