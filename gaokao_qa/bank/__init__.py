"""The question bank: one SQLite file. Each module's functions take an open `Bank` first."""

from gaokao_qa.bank.connection import Bank

__all__ = ["Bank"]
