import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tqdm import tqdm

from evaluation import runs
from evaluation.cli import ReportCommand
from evaluation.models import Run
from evaluation.providers import ERROR, Provider
from projects.errors import Invalid, Refused

_DECODING = {"temperature": float, "top_p": float, "max_tokens": int, "seed": int}


class Command(ReportCommand):
    help = "Collect a model's responses through Inspect AI, and score them. Run it again to resume."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("version", metavar="VERSION")
        parser.add_argument("--model", required=True, metavar="PROVIDER/NAME")
        parser.add_argument("--name", default="", metavar="RUN", help="default: the model's name")
        prompt = parser.add_mutually_exclusive_group()
        prompt.add_argument("--system-prompt", default="", metavar="TEXT")
        prompt.add_argument("--system-prompt-file", type=Path, metavar="FILE")
        for name, kind in _DECODING.items():
            parser.add_argument(f"--{name.replace('_', '-')}", type=kind)
        parser.add_argument(
            "--connections", type=int, choices=range(1, 257), default=8, metavar="N", help="requests at once"
        )
        parser.add_argument("--retries", type=int, choices=range(100), default=4, metavar="N", help="for each request")
        parser.add_argument("--yes", action="store_true", help="don't ask before sending")
        self.add_shared(parser)

    def run(self, **given: Any) -> None:
        release, split, prompt = self.release(given), given["split"], given["system_prompt"]
        try:
            prompt = (
                given["system_prompt_file"].read_text(encoding="utf-8-sig") if given["system_prompt_file"] else prompt
            )
        except UnicodeDecodeError:
            raise Invalid("Save the system prompt's file as UTF-8.") from None
        settings = {name: given[name] for name in _DECODING if given[name] is not None}
        provider = Provider(given["model"], settings, given["connections"], given["retries"])
        held_out = "held-out " * (split == "test")
        self.say(
            f"{release.counts.get(split, 0):,} {held_out}requests of {split} are about to go to {given['model']}, "
            "whose provider may keep them."
        )
        judge = self.judge(given)
        if sys.stdin and sys.stdin.isatty() and not given["yes"]:
            self.say("Send them? [y/N]")
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise Refused("Nothing was sent.")
        run = Run(
            release=release,
            name=given["name"] or given["model"][-100:],
            split=split,
            model=given["model"],
            system_prompt=prompt,
            settings=settings,
        )
        with tqdm(unit=" responses", disable=None, leave=False) as bar:

            def progress(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            run = runs.collect(run, provider, judge, progress)
        self.show(run, given)
        if failed := list(run.responses.filter(source__startswith=ERROR).values_list("source", flat=True)):
            raise Refused(f"{len(failed):,} request(s) failed ({failed[0]}). Run this again to retry them.")
