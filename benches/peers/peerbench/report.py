"""Writes the table, the chart and the raw figures."""

import json
from dataclasses import asdict
from pathlib import Path

from .chart import draw
from .results import Results
from .targets import judge

_VERDICTS = {True: "yes", False: "**no**", None: ""}


def table(results: Results) -> str:
    text = "| Work | Keelson | Beside | Ratio | Target | Met |\n|---|---|---|---|---|---|\n"
    for line in judge(results):
        cells = (line.work, line.keelson, line.beside, line.ratio, line.target, _VERDICTS[line.met])
        text += f"| {' | '.join(cells)} |\n"
    text += "\nFigures are medians of the runs. † marks a figure from a single run.\n\n"
    text += "; ".join(f"{name}: {value}" for name, value in results.setup.items()) + ".\n"
    return text + "".join(f"\n**Failed:** {failure}\n" for failure in results.failures)


def save(results: Results, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "results.json").write_text(json.dumps(asdict(results), indent=1) + "\n")
    (folder / "table.md").write_text(table(results), encoding="utf-8")
    (folder / "performance.svg").write_text(draw(judge(results)), encoding="utf-8")
