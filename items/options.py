"""Everything that a curator chooses for an ingest, as the page, the API and the command all give it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from items.requests import Reading, Requests
from items.sampling import Sampling
from projects.errors import clean_text

_SAMPLING = {"sample": "size", "seed": "seed", "sample_by": "by", "favour": "favour", "cap": "cap"}


@dataclass(frozen=True)
class Options:
    reading: Reading = field(default_factory=Reading)
    sampling: Sampling = field(default_factory=Sampling)
    deid: str = "full"
    method_note: str = ""
    source: str = ""
    licence: str = ""

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> "Options":
        """Read flat names, as in `flat`. Missing and empty ones take their defaults."""
        given = {name: value for name, value in given.items() if value}
        for name in ("text_field", "id_field", "sample_by", "sheet", "encoding", "source", "licence"):
            clean_text(given.get(name, ""), name.replace("_", " "), 500)
        reading = {spec.name: given[spec.name] for spec in fields(Reading) if spec.name in given}
        return cls(
            Reading(**{**reading, "keep_fields": tuple(given.get("keep_fields", ()))}),
            Sampling(**{own: given[name] for name, own in _SAMPLING.items() if name in given}),
            **{name: given[name] for name in ("deid", "method_note", "source", "licence") if name in given},
        )

    def flat(self) -> dict[str, Any]:
        sampling = {name: getattr(self.sampling, own) for name, own in _SAMPLING.items()}
        reading = asdict(self.reading) | {"keep_fields": list(self.reading.keep_fields)}
        return reading | sampling | {"deid": self.deid, "method_note": self.method_note}

    def requests(self, path: Path, name: str = "") -> Requests:
        return Requests(self.reading.open(path, name), self.reading, self.sampling.by)
