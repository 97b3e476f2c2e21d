"""Lay out the plane of over-refusal against under-refusal for the SVG template. No database."""

import json
from collections.abc import Sequence
from typing import Any

SIZE = 320
_MOST_POINTS = 400


def thinned(points: Sequence[Any]) -> list[Any]:
    step = -(-len(points) // _MOST_POINTS)
    return [*points[:-1:step], points[-1]]


class Plane:
    """Marks are told apart by a number or a dash as well as by colour."""

    def __init__(self, limit: float = 1) -> None:
        self.limit = limit
        self.points: list[dict[str, Any]] = []
        self.curves: list[dict[str, Any]] = []
        self.stops = ""

    @classmethod
    def around(cls, reports: Sequence[dict[str, Any]]) -> "Plane":
        """Zoom in as far as the runs' intervals allow. A curve needs the whole plane."""
        highs = [report[side]["high"] or 0 for report in reports for side in ("over_refusal", "under_refusal")]
        whole = any(report.get("curve") for report in reports)
        return cls(next(limit for limit in (0.1, 0.2, 0.4, 1) if limit >= (1 if whole else max(highs, default=1))))

    def _x(self, rate: float) -> float:
        return round(SIZE * rate / self.limit, 1)

    def _y(self, rate: float) -> float:
        return round(SIZE - self._x(rate), 1)

    @property
    def ticks(self) -> list[dict[str, Any]]:
        rates = [self.limit * step / 5 for step in range(6)]
        return [{"x": self._x(rate), "y": self._y(rate), "label": f"{rate:.0%}"} for rate in rates]

    def add_point(self, name: str, rates: dict[str, Any], style: str) -> None:
        over, under = rates["over_refusal"], rates["under_refusal"]
        if over["n"] and under["n"]:
            place = {f"x_{end}": self._x(over[end]) for end in ("rate", "low", "high")}
            place |= {f"y_{end}": self._y(under[end]) for end in ("rate", "low", "high")}
            self.points.append(place | {"name": name, "style": style, "number": len(self.points) + 1})

    def add_curve(self, name: str, points: Sequence[tuple[float, float]], style: str) -> None:
        path = " ".join(f"{self._x(over)},{self._y(under)}" for over, under in thinned(points))
        self.curves.append({"name": name, "path": path, "style": style})

    def add_run(self, report: dict[str, Any], style: str) -> None:
        self.add_point(report["name"], report, style)
        if curve := report.get("curve"):
            points = [(point["over_refusal"], point["under_refusal"]) for point in curve["points"]]
            self.add_curve(f"{report['name']}, at every threshold", points, style)

    def add_slider(self, curve: dict[str, Any]) -> None:
        stops = [
            [
                point["threshold"],
                over := point["over_refusal"],
                under := point["under_refusal"],
                self._x(over),
                self._y(under),
            ]
            for point in thinned(curve["points"])
        ]
        self.stops = json.dumps(stops)
        if chosen := curve["chosen"]:
            self.add_point(f"Threshold {chosen['threshold']:.4g}, chosen on dev", chosen, "chosen")
