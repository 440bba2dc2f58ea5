"""Small tensor operations that networks share, written so that they export."""

import paddle


def take(table: paddle.Tensor, indexes: paddle.Tensor) -> paddle.Tensor:
    """table[b, indexes[b, ...]] for a table of [batch, rows, width]."""
    batch = paddle.cumsum(paddle.ones_like(indexes), axis=0) - 1
    return paddle.gather_nd(table, paddle.stack([batch, indexes], axis=indexes.ndim))


def present(indexes: paddle.Tensor) -> paddle.Tensor:
    """1 where an input is not padding, else 0."""
    return (indexes > 0).astype("float32")


def hiding(kept: paddle.Tensor) -> paddle.Tensor:
    """Added to scores before a softmax or a maximum, it leaves only the `kept` places."""
    return (kept - 1) * 1e4
