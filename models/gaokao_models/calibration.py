"""Turn a reader's signals into probabilities, and measure how honest those are."""

from collections.abc import Sequence

import numpy as np


def logit(weights: Sequence[float], features: Sequence[float]) -> float:
    """The last weight is the intercept."""
    return float(np.dot(weights, [*features, 1.0]))


def sigmoid(value: float) -> float:
    return float(0.5 + 0.5 * np.tanh(value / 2))


def log_odds(probability: float) -> float:
    """Kept within what a few hundred held-out questions can bear out."""
    probability = min(max(probability, 1e-3), 1 - 1e-3)
    return float(np.log(probability / (1 - probability)))


def softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def fit_logistic(
    features: Sequence[Sequence[float]],
    labels: Sequence[bool],
    prior: Sequence[float],
    importance: Sequence[float] | None = None,
) -> list[float]:
    """Logistic regression drawn toward `prior`, so that a handful of examples moves it little."""
    inputs = np.array([[*row, 1.0] for row in features]).reshape(-1, len(prior))
    counts = np.ones(len(inputs)) if importance is None else np.array(importance)
    weights, pull = np.array(prior, float), 2.0
    # Bounding the curvature by 1/4 makes every step an improvement, which Newton's is not.
    step = np.linalg.inv(inputs.T * counts @ inputs / 4 + pull * np.eye(len(prior)))
    for _ in range(500):
        errors = 0.5 + 0.5 * np.tanh(inputs @ weights / 2) - np.array(labels, float)
        weights -= step @ (inputs.T @ (counts * errors) + pull * (weights - prior))
    return weights.round(4).tolist()


def expected_calibration_error(confidences: Sequence[float], right: Sequence[float]) -> float:
    """Over ten bins of equal width, from 0 to 1."""
    bins = np.minimum((np.array(confidences) * 10).astype(int), 9)
    gaps = np.bincount(bins, np.subtract(confidences, right, dtype=float))
    return float(np.abs(gaps).sum() / len(confidences))
