"""Preferences, kept in the bank as JSON values."""

import json
from typing import Any

from gaokao_qa.bank.connection import Bank, as_json


def get(bank: Bank, name: str, default: Any = None) -> Any:
    stored = bank.value("select value from settings where name = ?", name)
    return default if stored is None else json.loads(stored)


def put(bank: Bank, name: str, value: object) -> None:
    bank.run("insert or replace into settings values (?, ?)", name, as_json(value))
