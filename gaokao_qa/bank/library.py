"""sqlite-utils, imported without pandas and numpy."""

from gaokao_qa.slim_imports import without

with without("pandas", "numpy"):
    from sqlite_utils import Database, Migrations

__all__ = ["Database", "Migrations"]
