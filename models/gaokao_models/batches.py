"""Length-bucketed, padded batches, for training and serving alike."""

from collections.abc import Iterable, Sequence

import numpy as np

# Named arrays, among them the token `ids`.
Example = dict[str, np.ndarray]


def bucket(examples: Sequence[Example], indexes: Iterable[int], tokens: int) -> list[list[int]]:
    """Group `indexes` by length so that a padded batch holds at most `tokens` (or one example)."""
    batches: list[list[int]] = []
    for index in sorted(indexes, key=lambda index: len(examples[index]["ids"])):
        if not batches or (len(batches[-1]) + 1) * len(examples[index]["ids"]) > tokens:
            batches.append([])
        batches[-1].append(index)
    return batches


def pad(examples: Sequence[Example]) -> Example:
    """Stack each field as int64, filling with zeros along every axis."""
    batch = {}
    for name in examples[0]:
        shape = np.max([example[name].shape for example in examples], axis=0).astype(int)
        batch[name] = np.zeros((len(examples), *shape), np.int64)
        for row, example in enumerate(examples):
            batch[name][(row, *map(slice, example[name].shape))] = example[name]
    return batch
