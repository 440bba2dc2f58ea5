"""The one error that users are shown."""

from gaokao_qa.messages import say


class GaokaoError(Exception):
    """A failure with a one-line cause, taken from the message catalogue."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(say(key, **values))
        self.key = key
