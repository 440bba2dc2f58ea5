"""A copy of the network in a worker process, which turns batches into gradients."""

from pathlib import Path
from typing import Any

import numpy as np
import paddle

from gaokao_models.batches import Example
from gaokao_models.errors import ModelError
from gaokao_models.networks import build_network, load_trained, trained_parameters
from gaokao_models.trained import Tensors
from gaokao_models.trainer.frozen import quantise_frozen


class Replica:
    def __init__(
        self, settings: dict[str, Any], encoder: Path, device: str, threads: int, seed: int
    ) -> None:
        if device == "gpu" and not (
            paddle.is_compiled_with_cuda() and paddle.device.cuda.device_count()
        ):
            raise ModelError("no_gpu")
        paddle.set_device(device)
        paddle.base.core.set_num_threads(threads)
        paddle.seed(seed)
        self.network = build_network(settings, encoder)
        if device == "cpu":
            quantise_frozen(self.network, threads)
        self.parameters = trained_parameters(self.network)

    def tensors(self) -> Tensors:
        return {name: value.numpy() for name, value in self.parameters.items()}

    def gradients(self, tensors: Tensors, batch: Example) -> tuple[float, Tensors]:
        load_trained(self.network, tensors)
        loss = self.network.loss({name: paddle.to_tensor(array) for name, array in batch.items()})
        loss.backward()
        gradients = {
            name: np.zeros_like(tensors[name]) if value.grad is None else value.grad.numpy()
            for name, value in self.parameters.items()
        }
        self.network.clear_gradients()
        return float(loss), gradients
