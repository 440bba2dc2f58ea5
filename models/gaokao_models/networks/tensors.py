"""Small tensor operations that networks share, written so that they export."""

import paddle
from paddle.nn import functional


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


def labelled_loss(logits: paddle.Tensor, labels: paddle.Tensor) -> paddle.Tensor:
    """Summed cross-entropy. Labels count from 1, and 0 is none."""
    wanted = functional.one_hot(labels, logits.shape[-1] + 1)[..., 1:]
    return -(functional.log_softmax(logits) * wanted).sum()


def maximum(values: paddle.Tensor, axis: int, bias: paddle.Tensor | None = None) -> paddle.Tensor:
    """The largest of `values` along `axis`, among the places that `bias` does not hide.

    Paddle's own gradient of a maximum takes longer than the whole encoder's.
    """
    if not paddle.in_dynamic_mode():
        return (values if bias is None else values + bias).max(axis)
    seen = values.numpy() if bias is None else values.numpy() + bias.numpy()
    places = paddle.to_tensor(seen.argmax(axis, keepdims=True))
    return values.take_along_axis(places, axis, broadcast=False).squeeze(axis)


def using(output: paddle.Tensor, *idle: paddle.Tensor) -> paddle.Tensor:
    """The exporter refuses an unused input, as those of a part that is switched off are."""
    for each in () if paddle.in_dynamic_mode() else idle:
        output = output + 0 * each.sum().astype("float32")
    return output
