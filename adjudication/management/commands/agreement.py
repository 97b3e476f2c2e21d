from argparse import ArgumentParser
from typing import Any

from adjudication import agreement, auditing, labelers
from annotate.models import Comparison
from items.filters import figure
from projects import commands, people


class Command(commands.Command):
    help = "Measure how well labelers agree, on each item's first round."

    def arguments(self, parser: ArgumentParser) -> None:
        commands.add_project(parser)
        commands.add_json(parser)

    def run(self, **options: Any) -> None:
        project = people.find_project(options["project"])
        comparisons = Comparison.objects.filter(project=project)
        report: dict[str, Any] = agreement.report(comparisons) | {
            "labelers": labelers.figures(project, comparisons),
            "audit": auditing.summary(project),
        }
        lines = [f"{'field':<20}{'n':>8}  {'raw':<24}{'alpha':<24}kappa"]
        for name, found in report["fields"].items():
            kappa = "per pair" if len(found["pairs"]) > 1 else _with_interval(found, "kappa")
            lines.append(
                f"{name:<20}{found['n']:>8}  "
                f"{_with_interval(found, 'raw'):<24}{_with_interval(found, 'alpha'):<24}{kappa}"
            )
            if len(found["pairs"]) > 1:
                lines += [
                    f"  {' and '.join(p['labelers']):<64} n={p['n']:<5} {_with_interval(p, 'kappa')}"
                    for p in found["pairs"]
                ]
        self.result(options["json"], report, "\n".join(lines))


def _with_interval(found: dict[str, Any], name: str) -> str:
    interval = found.get(f"{name}_interval")
    return figure(found[name]) + (f" ({interval[0]:z.2f} to {interval[1]:z.2f})" if interval else "")
