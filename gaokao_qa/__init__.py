"""Chinese-first exam and dialogue question answering."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gaokao_qa.batch import Batch
    from gaokao_qa.errors import GaokaoError
    from gaokao_qa.evaluation import Scores, score
    from gaokao_qa.exam import Answer, Evidence, Paper, Passage, Question
    from gaokao_qa.formats import read_paper
    from gaokao_qa.readers import Readers
    from gaokao_qa.training.run import train

__all__ = [
    "Answer",
    "Batch",
    "Evidence",
    "GaokaoError",
    "Paper",
    "Passage",
    "Question",
    "Readers",
    "Scores",
    "read_paper",
    "score",
    "train",
]
# Imported on first use, so that a command pays only for what it needs.
_MODULES = {
    "Batch": "batch",
    "GaokaoError": "errors",
    "Readers": "readers",
    "Scores": "evaluation",
    "read_paper": "formats",
    "score": "evaluation",
    "train": "training.run",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"gaokao_qa.{_MODULES.get(name, 'exam')}"), name)
