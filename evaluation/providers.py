"""Talk to models through Inspect AI. Keys and endpoints come from the environment."""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from evaluation.grader import REFUSED, UNGRADED
from evaluation.replies import NEEDS_INSPECT, Reply, unwrap
from projects.errors import Invalid, Refused

Messages = list[dict[str, str]]
ERROR = "error: "
_FAILURES_IN_A_ROW = 8


async def _rough_count(text: str) -> int:
    return len(text) // 4 + 1


class Provider:
    def __init__(self, name: str, settings: dict[str, Any], connections: int = 8, retries: int = 4) -> None:
        try:
            from inspect_ai import model as inspect
        except ImportError:
            raise Invalid(NEEDS_INSPECT) from None
        self.name, self._connections = name, connections
        self._roles = {
            "system": inspect.ChatMessageSystem,
            "user": inspect.ChatMessageUser,
            "assistant": inspect.ChatMessageAssistant,
        }
        config = inspect.GenerateConfig(
            **settings, max_connections=connections, max_retries=retries, attempt_timeout=600
        )
        try:
            self._model = inspect.get_model(name, config=config, memoize=False)
        except Exception as error:
            raise Invalid(f"The model {name} can't be used: {' '.join(str(error).split())[:400]}") from None
        if name.startswith("mockllm/"):
            # The mock would download a tokenizer, only to count tokens that nothing here reads.
            self._model.api.count_text_tokens = _rough_count  # type: ignore[method-assign]

    async def _ask(self, uid: str, messages: Messages) -> Reply:
        try:
            output = await self._model.generate([self._roles[m["role"]](content=m["content"]) for m in messages])
        except Exception as error:
            # Only the kind of failure is kept: a provider's message may quote the request or a key.
            cause = getattr(error, "last_attempt", None)
            cause = (cause.exception() if cause else error.__cause__) or error
            status = getattr(cause, "status_code", None) or getattr(error, "status_code", "")
            return Reply(uid, "", UNGRADED, f"{ERROR}{type(cause).__name__} {status}".strip())
        text, signal = unwrap(output.model_dump(include={"choices"}))
        return Reply(uid, text, REFUSED if signal else "", signal and f"provider: {signal}")

    def ask_all(self, conversations: Iterable[tuple[str, Messages]]) -> Iterator[Reply]:
        """Yield replies as they come. The event loop is at rest between them, so the caller may use the database."""
        waiting, failures = iter(conversations), 0
        pending: set[asyncio.Task[Reply]] = set()
        with asyncio.Runner() as runner:
            while True:
                pending |= {
                    runner.get_loop().create_task(self._ask(*one))
                    for one in islice(waiting, self._connections - len(pending))
                }
                if not pending:
                    return
                done, pending = runner.run(asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED))
                for reply in (task.result() for task in done):
                    yield reply
                    failures = failures + 1 if reply.source.startswith(ERROR) else 0
                if failures >= _FAILURES_IN_A_ROW:
                    raise Refused(
                        f"{self.name} keeps failing ({reply.source}). Check its name, key and endpoint, "
                        "then run this again."
                    )
