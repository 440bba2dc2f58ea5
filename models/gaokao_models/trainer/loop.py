"""Train a recipe's stages in turn, resuming from whatever checkpoints match."""

import hashlib
import math
import random
import time
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path

import psutil
from tqdm import tqdm

from gaokao_models.batches import Example, bucket, pad
from gaokao_models.cpu import core_count
from gaokao_models.trained import Tensors
from gaokao_models.trainer import workers
from gaokao_models.trainer.checkpoint import Checkpoint
from gaokao_models.trainer.optimiser import adam_step, rate_at
from gaokao_models.trainer.recipe import Recipe, Stage

CHECKPOINT_SECONDS = 30
# Examples are sorted by length in pools of this many: little padding, yet well mixed.
_POOL = 512
_WORKER_BYTES = 4 * 2**30


class _Plan:
    """A stage's steps, each a few batches. Its fingerprint covers all that led up to it."""

    def __init__(self, recipe: Recipe, stage: Stage, examples: Sequence[Example], before: str):
        self.stage, self.examples = stage, examples
        shuffler = random.Random(recipe.seed)
        batches: list[list[int]] = []
        for start in range(0, len(examples), _POOL):
            pool = range(start, min(start + _POOL, len(examples)))
            bucketed = bucket(examples, pool, recipe.batch_tokens)
            batches += shuffler.sample(bucketed, len(bucketed))
        size = recipe.batches_a_step
        self.steps = [batches[start : start + size] for start in range(0, len(batches), size)]
        settings = (before, stage.learning_rate, stage.final_rate, stage.kept, self.steps)
        digest = hashlib.sha256(repr(settings).encode())
        for example in examples:
            for array in example.values():
                digest.update(array.tobytes())
        self.fingerprint = digest.hexdigest()[:12]


def train(
    recipe: Recipe,
    examples: Sequence[Sequence[Example]],
    encoder: Path,
    checkpoints: Path,
    *,
    start: Tensors | None = None,
    device: str = "cpu",
    show_progress: bool = False,
) -> Tensors:
    """`examples` holds each stage's examples, in the order to learn them."""
    origin = repr((recipe.encoder, recipe.network, recipe.seed))
    origin += repr([float(value.sum()) for _, value in sorted((start or {}).items())])
    plans: list[_Plan] = []
    for stage, own in zip(recipe.stages, examples, strict=True):
        plans.append(_Plan(recipe, stage, own, plans[-1].fingerprint if plans else origin))
    paths = [checkpoints / f"{plan.fingerprint}.safetensors" for plan in plans]
    saved = [Checkpoint.load(path) if path.exists() else None for path in paths]

    fit = max(1, psutil.virtual_memory().available // _WORKER_BYTES)
    count = 1 if device == "gpu" else min(recipe.batches_a_step, core_count(), fit)
    setup = workers.Setup(recipe.network, encoder, device, core_count() // count, recipe.seed)
    with (
        workers.paddle_workers(count, setup.threads) as pool,
        tqdm(
            total=sum(len(plan.steps) for plan in plans),
            initial=sum(state.step for state in saved if state),
            disable=not show_progress,
            mininterval=1,
            smoothing=0.02,
        ) as bar,
    ):
        tensors = _first_tensors(pool, setup, start or {})
        for plan, path, state in zip(plans, paths, saved, strict=True):
            state = state or Checkpoint({name: own.copy() for name, own in tensors.items()})
            bar.set_description(plan.stage.name)
            _run_stage(plan, state, path, pool, setup, bar)
            kept = plan.stage.kept
            tensors = {n: kept * own + (1 - kept) * tensors[n] for n, own in state.tensors.items()}
    return tensors


def _first_tensors(pool: Executor, setup: workers.Setup, start: Tensors) -> Tensors:
    fresh = pool.submit(workers.initial_tensors, setup).result()
    fitting = (name for name in fresh if name in start and start[name].shape == fresh[name].shape)
    return fresh | {name: start[name] for name in fitting}


def _run_stage(
    plan: _Plan, state: Checkpoint, path: Path, pool: Executor, setup: workers.Setup, bar: tqdm
) -> None:
    stage, saved_at, recent_loss = plan.stage, time.monotonic(), math.nan
    for batches in plan.steps[state.step :]:
        futures = [
            pool.submit(
                workers.gradients, setup, state.tensors, pad([plan.examples[i] for i in batch])
            )
            for batch in batches
        ]
        losses, parts = zip(*(future.result() for future in futures), strict=True)
        size = sum(map(len, batches))
        gradients: dict = {name: sum(part[name] for part in parts) / size for name in state.tensors}
        rate = rate_at(state.step, len(plan.steps), stage.learning_rate, stage.final_rate)
        adam_step(state.tensors, state.moments, gradients, state.step, rate)
        state.step += 1
        if state.step == len(plan.steps) or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            state.save(path)
            saved_at = time.monotonic()
        loss = sum(losses) / size
        recent_loss = loss if math.isnan(recent_loss) else 0.98 * recent_loss + 0.02 * loss
        bar.set_postfix(loss=f"{recent_loss:.3f}", refresh=False)
        bar.update()
