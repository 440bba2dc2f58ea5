"""A rule's logic over probabilities, so that gradients pass through it."""

import paddle
from paddle import Tensor

_LOGIC_DEPTH = 4


def safe_log(probabilities: Tensor) -> Tensor:
    return paddle.log(paddle.clip(probabilities, 1e-4, 1.0))


def soft_logic(states: Tensor, members: Tensor, subgroups: Tensor, anys: Tensor) -> Tensor:
    """[batch, 3]: the chances that the rule holds, fails and is open, were states independent.

    `members` is [batch, group, unit], 1 for a condition and 2 for its negation. Group 0 is all.
    """
    plain, negated = (members == 1).astype("float32"), (members == 2).astype("float32")
    inner, either = subgroups.astype("float32"), anys.astype("float32").unsqueeze(2)

    def logs(true: Tensor, false: Tensor) -> Tensor:
        return safe_log(paddle.concat([true, 1 - false, false, 1 - true], 2))

    true, false = states[:, :, 0:1], states[:, :, 1:2]
    own = plain @ logs(true, false) + negated @ logs(false, true)
    products = paddle.exp(own)
    for _ in range(_LOGIC_DEPTH):
        true = either * (1 - products[:, :, 3:4]) + (1 - either) * products[:, :, 0:1]
        false = either * products[:, :, 2:3] + (1 - either) * (1 - products[:, :, 1:2])
        products = paddle.exp(own + inner @ logs(true, false))
    return paddle.concat([true, false, 1 - true - false], 2)[:, 0]
