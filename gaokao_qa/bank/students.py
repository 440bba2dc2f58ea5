"""Students: the profiles that practise here, and those whose results were collected."""

import sqlite3
import time
import uuid
from dataclasses import dataclass

from gaokao_qa.bank.connection import Bank
from gaokao_qa.errors import GaokaoError
from gaokao_qa.text.fold import fold

MAX_NAME = 40


@dataclass(frozen=True)
class Student:
    id: int
    name: str


def profiles(bank: Bank) -> list[Student]:
    """Last used first."""
    rows = bank.rows(
        "select id, name from students where is_profile and deleted is null"
        " order by used desc, id desc"
    )
    return [Student(*row) for row in rows]


def add(bank: Bank, name: str) -> Student:
    """Make a profile. A student of that name whose results were collected keeps them."""
    name = _checked(name)
    with bank.writing():
        known = _named(bank, name)
        if known and known["is_profile"]:
            raise GaokaoError("bank.name_taken", name=name)
        student_id = known["id"] if known else _insert(bank, name)
        uid = (known and known["uid"]) or uuid.uuid4().hex
        bank.update("students", student_id, name=name, is_profile=1, uid=uid)
        use(bank, student_id)
    return Student(student_id, name)


def rename(bank: Bank, student_id: int, name: str) -> None:
    name = _checked(name)
    with bank.writing():
        if (known := _named(bank, name)) and known["id"] != student_id:
            raise GaokaoError("bank.name_taken", name=name)
        bank.update("students", student_id, name=name, folded_name=folded(name))


def use(bank: Bank, student_id: int) -> None:
    """Make this the first of `profiles`, even if the clock has not moved on."""
    latest = bank.value("select max(used) from students") or 0
    bank.update("students", student_id, used=max(time.time(), latest + 0.001))


def identify(bank: Bank, name: str, uid: str = "", code: str = "", class_name: str = "") -> Student:
    """The student that collected results belong to, added if new.

    A profile's `uid`, a student number (`code`) or a class tells namesakes apart, and the second
    gets a number after the name.
    """
    if rows := bank.rows("select id, name from students where uid = ?", uid):
        bank.update("students", rows[0]["id"], deleted=None)
        return Student(*rows[0])
    name = " ".join(name.split())[:MAX_NAME]
    if code and not name:
        rows = bank.rows("select id, name from students where code = ? and deleted is null", code)
        if len(rows) == 1:
            return Student(*rows[0])
    facts = {"uid": uid, "code": code, "class_name": class_name}
    candidate, namesakes = name or code, 1
    while (row := _named(bank, candidate)) and _is_someone_else(row, facts):
        namesakes += 1
        candidate = f"{name or code} ({namesakes})"
    student = (
        Student(row["id"], row["name"]) if row else Student(_insert(bank, candidate), candidate)
    )
    if known := {fact: value for fact, value in facts.items() if value}:
        bank.update("students", student.id, **known)
    return student


def folded(name: str) -> str:
    """张 三, as class lists space it, is 张三."""
    return fold(name).replace(" ", "")


def _is_someone_else(row: sqlite3.Row, facts: dict[str, str]) -> bool:
    """By the surest fact that both have."""
    return next((row[fact] != value for fact, value in facts.items() if value and row[fact]), False)


def _insert(bank: Bank, name: str) -> int:
    return bank.insert("students", name=name, folded_name=folded(name), is_profile=0)


def _named(bank: Bank, name: str) -> sqlite3.Row | None:
    sql = "select * from students where folded_name = ? and deleted is null"
    return next(iter(bank.rows(sql, folded(name))), None)


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise GaokaoError("bank.bad_name", limit=MAX_NAME)
    return name
