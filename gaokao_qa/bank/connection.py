"""Opening the bank, and its transactions."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from gaokao_qa.bank import schema
from gaokao_qa.bank.library import Database
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Paper

WAIT_SECONDS = 120

# A list of any length as one SQL parameter: f"where id in {LIST}", as_json(ids).
LIST = "(select value from json_each(?))"


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def default_path() -> Path:
    if named := os.environ.get("GAOKAO_QA_DB"):
        return Path(named)
    from platformdirs import user_data_path

    return user_data_path("gaokao-qa", appauthor=False) / "bank.db"


def bank_path(path: Path | None) -> Path:
    return Path(path or default_path()).expanduser().absolute()


class Bank:
    """An open bank. Threads may share it: each gets a connection of its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()

    @classmethod
    def open(cls, path: Path | None = None) -> Self:
        """Open the bank at `path`, or the user's own, creating or upgrading it as needed."""
        bank = cls(bank_path(path))
        try:
            bank._upgrade()
        except BaseException:
            bank.close()
            raise
        return bank

    def close(self) -> None:
        """Close this thread's connection. Another thread's closes when that thread ends."""
        if db := vars(self._local).pop("db", None):
            db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def save_answers(self, paper: Paper, answers: Sequence[Answer]) -> None:
        """Store `paper` with a reader's answers, one a question, as suggestions."""
        from gaokao_qa.bank import suggestions

        suggestions.save_answers(self, paper, answers)

    @property
    def db(self) -> Database:
        if not hasattr(self._local, "db"):
            connection = sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)
            connection.row_factory = sqlite3.Row
            self._local.db = Database(connection, execute_plugins=False)
            connection.execute("pragma foreign_keys = on")
            connection.execute("pragma synchronous = full")
        return self._local.db

    def rows(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        with self._explaining():
            return self.db.execute(sql, parameters).fetchall()

    def row(self, sql: str, *parameters: Any) -> sqlite3.Row:
        """The first row, which is missing only if the caller's id is not in the bank."""
        if rows := self.rows(sql, *parameters):
            return rows[0]
        raise GaokaoError("bank.gone")

    def values(self, sql: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql: str, *parameters: Any) -> Any:
        return next(iter(self.values(sql, *parameters)), None)

    def run(self, sql: str, *parameters: Any) -> int:
        """Run a statement, and return the id of the row it inserted, if it did."""
        with self._explaining():
            return self.db.execute(sql, parameters).lastrowid or 0

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.writing():
            self.db.conn.executemany(sql, rows)

    def insert(self, table: str, **columns: Any) -> int:
        slots = ", ".join("?" * len(columns))
        return self.run(
            f"insert into {table} ({', '.join(columns)}) values ({slots})", *columns.values()
        )

    def update(self, table: str, row_id: int, **columns: Any) -> None:
        assignments = ", ".join(f"{column} = ?" for column in columns)
        self.run(f"update {table} set {assignments} where id = ?", *columns.values(), row_id)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, which an inner one joins. It waits for any other writer first."""
        with self._explaining():
            if self.db.conn.in_transaction:
                yield
                return
            self.db.execute("begin immediate")
            try:
                yield
                self.db.commit()
            finally:
                self.db.rollback()

    def _upgrade(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GaokaoError("bank.unusable", path=self.path, cause=error.strerror) from None
        if self._version() == schema.VERSION:
            return
        self._enable_wal()
        with self.writing():
            # Another process may have got here first.
            if self._version() < schema.VERSION:
                schema.migrations.apply(self.db)
                self.run(f"pragma application_id = {schema.APPLICATION_ID}")
                self.run(f"pragma user_version = {schema.VERSION}")

    def _version(self) -> int:
        version, application, tables = self.row(
            "select user_version, application_id, (select count(*) from sqlite_master)"
            " from pragma_user_version, pragma_application_id"
        )
        if tables and application != schema.APPLICATION_ID:
            raise GaokaoError("bank.foreign", path=self.path)
        if version > schema.VERSION:
            raise GaokaoError("bank.newer", path=self.path, found=version, known=schema.VERSION)
        return version

    def _enable_wal(self) -> None:
        """With a write-ahead log, readers never wait. SQLite does not queue for this switch."""
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                self.rows("pragma journal_mode = wal")
                return
            except GaokaoError as error:
                if error.key != "bank.busy" or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError:
            raise GaokaoError("bank.broken_text") from None
        except OverflowError:
            raise GaokaoError("bank.gone") from None
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            key = _FAILURES.get(code, "bank.unusable")
            raise GaokaoError(key, path=self.path, cause=error) from error


_FAILURES = {
    sqlite3.SQLITE_BUSY: "bank.busy",
    sqlite3.SQLITE_NOTADB: "bank.foreign",
    sqlite3.SQLITE_CORRUPT: "bank.damaged",
    sqlite3.SQLITE_FULL: "bank.disk_full",
}
