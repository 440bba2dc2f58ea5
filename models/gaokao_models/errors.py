"""Failures that users can act on. The interface words them, by `key`, in the user's language."""


class ModelError(Exception):
    def __init__(self, key: str, values: dict[str, object] | None = None) -> None:
        super().__init__(key, values)
        self.key = key
        self.values = values or {}
