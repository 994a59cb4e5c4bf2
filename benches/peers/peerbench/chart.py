"""Draws the ratios as bars on a logarithmic scale."""

import math
from html import escape

from .targets import Line

_WIDTH, _LEFT, _RIGHT, _TOP, _PITCH = 860, 390, 790, 66, 26
_INK, _GRID, _MET, _MISSED = "#1f2328", "#d8dee4", "#2f6fb3", "#d9822b"


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y}" {attributes}>{escape(text, quote=False)}</text>'


def _rule(x: float, top: int, bottom: int, colour: str, width: int) -> str:
    return f'<path d="M{x:.1f} {top}V{bottom}" stroke="{colour}" stroke-width="{width}"/>'


def draw(lines: list[Line]) -> str:
    bars = [(line.work, *line.bar) for line in lines if line.bar]
    values = [1, 10, *(value for _, _, ratio, target in bars for value in (ratio, target))]
    low, high = math.floor(math.log10(min(values))), math.ceil(math.log10(max(values)))
    bottom = _TOP + _PITCH * len(bars)

    def x(ratio: float) -> float:
        return _LEFT + (math.log10(ratio) - low) / (high - low) * (_RIGHT - _LEFT)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 34}" '
        f'width="{_WIDTH}" font-family="sans-serif" font-size="13" fill="{_INK}" role="img">',
        "<title>How many times as fast Keelson is as each peer</title>",
        # A background of its own keeps it readable on light and dark pages alike.
        '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
        _text(16, 26, "How many times as fast Keelson is", 'font-size="16" font-weight="bold"'),
        _text(16, 46, "Logarithmic scale. A black mark is the target; an orange bar misses it."),
    ]
    for power in range(low, high + 1):
        tick = 10.0**power
        parts.append(_rule(x(tick), _TOP - 4, bottom, _GRID if power else _INK, 1))
        parts.append(_text(x(tick), bottom + 18, f"{tick:g}×", 'text-anchor="middle"'))
    for index, (work, peer, ratio, target) in enumerate(bars):
        y = _TOP + index * _PITCH
        start, end = sorted((x(1), x(ratio)))
        parts += [
            _text(_LEFT - 12, y + 14, f"{work} ({peer})", 'text-anchor="end"'),
            f'<rect x="{start:.1f}" y="{y + 2}" width="{end - start:.1f}" height="16" '
            f'fill="{_MET if ratio >= target else _MISSED}"/>',
            _rule(x(target), y - 1, y + 21, _INK, 3),
            _text(max(end, x(target)) + 8, y + 14, f"{ratio:.{1 if ratio >= 1 else 2}f}×"),
        ]
    return "\n".join([*parts, "</svg>\n"])
