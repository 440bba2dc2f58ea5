"""Adam over named arrays. It lives outside the workers, whose gradients it joins."""

import numpy as np

from gaokao_models.trained import Tensors

_BETA1, _BETA2, _WARMUP, _LARGEST_NORM = 0.9, 0.98, 0.05, 1.0


def rate_at(step: int, steps: int, peak: float, final: float) -> float:
    """Linear warm-up to `peak`, then a straight line down to `final`."""
    warmup = max(1, int(steps * _WARMUP))
    if step < warmup:
        return peak * (step + 1) / warmup
    return peak + (final - peak) * (step - warmup) / (steps - warmup)


def adam_step(
    tensors: Tensors, moments: Tensors, gradients: Tensors, step: int, rate: float
) -> None:
    """Update `tensors` and `moments` in place, with the gradient clipped by its global norm."""
    norm = sum(float(np.square(gradient).sum()) for gradient in gradients.values()) ** 0.5
    if not np.isfinite(norm):
        return
    clip = min(1.0, _LARGEST_NORM / max(norm, 1e-12))
    size = rate * (1 - _BETA2 ** (step + 1)) ** 0.5 / (1 - _BETA1 ** (step + 1))
    for name, gradient in gradients.items():
        if name not in moments:
            moments[name] = np.zeros((2, *gradient.shape), np.float32)
        mean, square = moments[name]
        gradient = gradient * clip
        mean += (1 - _BETA1) * (gradient - mean)
        square += (1 - _BETA2) * (gradient * gradient - square)
        tensors[name] -= size * mean / (np.sqrt(square) + 1e-9)
