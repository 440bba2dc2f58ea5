"""Run an exported reader: length-bucketed batches, one on each core."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from gaokao_models.batches import Example, bucket, pad
from gaokao_models.cpu import core_count
from gaokao_models.errors import ModelError
from gaokao_models.prepared import MODEL, PROBE, Progress, prepare
from gaokao_models.sessions import open_session, session_options
from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trained import Trained

# Small enough for a batch's activations to stay in the processor's cache.
_BATCH_TOKENS = 300


class Runtime:
    def __init__(self, folder: Path) -> None:
        try:
            self.tokenizer = Tokenizer(folder)
            options = session_options(1, (folder / PROBE).read_bytes())
            self._session = open_session(str(folder / MODEL), options)
        except Exception as error:  # Both libraries raise bare subclasses of Exception.
            raise ModelError("load_failed", {"folder": folder, "cause": error}) from None
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._cores = core_count()

    @classmethod
    def prepared(cls, trained: Trained, encoder: Path | None, progress: Progress) -> "Runtime":
        folder = prepare(trained, encoder, progress)
        try:
            return cls(folder)
        except ModelError:
            # Disk cleaners and power cuts damage caches.
            shutil.rmtree(folder, ignore_errors=True)
            return cls(prepare(trained, encoder, progress))

    def run(self, examples: Sequence[Example]) -> list[tuple[np.ndarray, ...]]:
        """Each example's outputs, in the network's order. Token axes may be padded at the end."""
        # Longest first, so that the cores finish together.
        batches = bucket(examples, range(len(examples)), _BATCH_TOKENS)[::-1]

        def run_batch(batch: list[int]) -> list[np.ndarray]:
            padded = pad([examples[index] for index in batch])
            return self._session.run(None, {name: padded[name] for name in self._inputs})

        results: dict[int, tuple[np.ndarray, ...]] = {}
        with ThreadPoolExecutor(self._cores) as pool:
            for batch, outputs in zip(batches, pool.map(run_batch, batches), strict=True):
                results.update(zip(batch, zip(*outputs, strict=True), strict=True))
        return [results[index] for index in range(len(examples))]
