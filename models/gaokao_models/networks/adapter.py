"""Low-rank adapters (LoRA, Hu et al., 2021) on frozen linear layers."""

import paddle
from paddle import nn

SCALE = 2.0


class Adapted(nn.Layer):
    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        inputs, outputs = base.weight.shape
        self.base = base
        spread = nn.initializer.Uniform(-(inputs**-0.5), inputs**-0.5)
        self.down = self.create_parameter([inputs, rank], default_initializer=spread)
        self.up = self.create_parameter(
            [rank, outputs], default_initializer=nn.initializer.Constant(0)
        )

    def forward(self, states: paddle.Tensor) -> paddle.Tensor:
        return self.base(states) + (states @ self.down * SCALE) @ self.up

    def merged(self) -> nn.Linear:
        self.base.weight.set_value(self.base.weight + self.down @ self.up * SCALE)
        return self.base


def merge_adapters(network: nn.Layer) -> None:
    for parent in network.sublayers():
        for name, child in list(parent.named_children()):
            if isinstance(child, Adapted):
                setattr(parent, name, child.merged())
