"""Run the name model over short windows of words."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import BertWordPieceTokenizer, Encoding

_PACK_TOKENS = 128
_MAX_TOKENS = 512
_CACHE_SIZE = 20_000

# (start, end, chance of being a person's name) for each token of a window.
Tags = list[tuple[int, int, float]]


class Tagger:
    def __init__(self, folder: Path) -> None:
        labels = json.loads((folder / "config.json").read_text(encoding="utf-8"))["id2label"]
        self._person = [int(index) for index, label in labels.items() if "PER" in label]
        settings = json.loads((folder / "tokenizer_config.json").read_text(encoding="utf-8"))
        self.cased = not settings.get("do_lower_case", True)
        self._tokenizer = BertWordPieceTokenizer(str(folder / "vocab.txt"), lowercase=not self.cased)
        self._tokenizer.enable_truncation(_MAX_TOKENS, stride=16)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        self._cache: dict[str, Tags] = {}

    def tag(self, windows: Sequence[str]) -> list[Tags]:
        if len(self._cache) > _CACHE_SIZE:
            self._cache.clear()
        fresh: dict[str, Tags] = {window: [] for window in windows if window not in self._cache}
        for pack in self._packs(list(fresh)):
            chances = iter(self._run([encoding for _, encoding in pack]))
            for window, encoding in pack:
                tags = [(start, end, next(chances)) for start, end in encoding.offsets]
                fresh[window] += [tag for tag in tags if tag[0] < tag[1]]
        self._cache.update(fresh)
        return [self._cache[window] for window in windows]

    def _packs(self, windows: list[str]) -> Iterator[list[tuple[str, Encoding]]]:
        pack: list[tuple[str, Encoding]] = []
        size = 0
        for window in windows:
            first = self._tokenizer.encode(window)
            for encoding in (first, *first.overflowing):
                if pack and size + len(encoding) > _PACK_TOKENS:
                    yield pack
                    pack, size = [], 0
                pack.append((window, encoding))
                size += len(encoding)
        if pack:
            yield pack

    def _run(self, encodings: list[Encoding]) -> list[float]:
        owner = np.repeat(np.arange(len(encodings)), [len(encoding) for encoding in encodings])
        inputs = {
            "ids": np.concatenate([encoding.ids for encoding in encodings]).astype(np.int64),
            "positions": np.concatenate([np.arange(len(encoding)) for encoding in encodings]).astype(np.int64),
            "mask": np.where(owner[:, None] == owner[None, :], 0, -1e4).astype(np.float32),
        }
        chances = self._session.run(None, inputs)[0][:, self._person].sum(axis=1)
        if not np.isfinite(chances).all():
            raise FloatingPointError("The name model gave no usable result.")
        return list(chances.tolist())
