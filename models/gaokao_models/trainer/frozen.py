"""Run the frozen encoder's matrix products in int8, forward and backward.

They are most of a step's work on a CPU and need no weight gradient. Adapters, heads and everything
else stay in float32.
"""

from functools import cached_property
from typing import Any

import numpy as np
import paddle
from paddle import nn

from gaokao_models.int8 import probe_model, product_model
from gaokao_models.sessions import open_session, session_options


class _Product:
    def __init__(self, weight: np.ndarray, threads: int) -> None:
        options = session_options(threads, probe_model())
        # Over a hundred sessions live at once; each would keep an arena of its own.
        options.enable_cpu_mem_arena = False
        self._session = open_session(product_model(weight), options)
        self._width = weight.shape[1]

    def __call__(self, source: paddle.Tensor) -> paddle.Tensor:
        source = source.contiguous()
        target = paddle.empty([*source.shape[:-1], self._width], "float32")
        binding = self._session.io_binding()
        binding.bind_input("x", "cpu", 0, np.float32, list(source.shape), source.data_ptr())
        binding.bind_output("y", "cpu", 0, np.float32, list(target.shape), target.data_ptr())
        self._session.run_with_iobinding(binding)
        return target


class _Differentiable(paddle.autograd.PyLayer):
    @staticmethod
    def forward(context: Any, states: paddle.Tensor, layer: "Int8Linear") -> paddle.Tensor:
        context.layer = layer
        return layer.product(states).add_(layer.linear.bias)

    @staticmethod
    def backward(context: Any, gradient: paddle.Tensor) -> paddle.Tensor:
        return context.layer.transposed_product(gradient)


class Int8Linear(nn.Layer):
    def __init__(self, linear: nn.Linear, threads: int) -> None:
        super().__init__()
        self.linear = linear
        self.threads = threads
        self.product = _Product(linear.weight.numpy(), threads)

    @cached_property
    def transposed_product(self) -> _Product:
        return _Product(self.linear.weight.numpy().T, self.threads)

    def forward(self, states: paddle.Tensor) -> paddle.Tensor:
        return _Differentiable.apply(states, self)


class _Normalised(paddle.autograd.PyLayer):
    @staticmethod
    def forward(context: Any, states: paddle.Tensor, norm: nn.LayerNorm) -> paddle.Tensor:
        context.states, context.norm = states.detach(), norm
        return norm(states)

    @staticmethod
    def backward(context: Any, gradient: paddle.Tensor) -> paddle.Tensor:
        states, scaled = context.states.numpy(), gradient.numpy()
        scaled *= context.norm.weight.numpy()
        states -= states.mean(-1, keepdims=True)
        variance = _mean_product(states, states) + context.norm._epsilon
        states *= _mean_product(scaled, states) / variance
        scaled -= scaled.mean(-1, keepdims=True)
        scaled -= states
        scaled *= variance**-0.5
        return paddle.to_tensor(scaled)


def _mean_product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", left, right)[..., None] / np.float32(left.shape[-1])


class FrozenNorm(nn.Layer):
    """Paddle's own gradient of a layer norm is several times slower than NumPy's."""

    def __init__(self, norm: nn.LayerNorm) -> None:
        super().__init__()
        self.norm = norm

    def forward(self, states: paddle.Tensor) -> paddle.Tensor:
        return _Normalised.apply(states, self.norm)


def quantise_frozen(network: nn.Layer, threads: int) -> None:
    for parent in network.sublayers():
        for name, child in list(parent.named_children()):
            if isinstance(child, nn.Linear) and child.weight.stop_gradient:
                setattr(parent, name, Int8Linear(child, threads))
            elif isinstance(child, nn.LayerNorm) and child.weight.stop_gradient:
                setattr(parent, name, FrozenNorm(child))
