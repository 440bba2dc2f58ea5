"""Students: the profiles that practise here, and those whose results were collected."""

import time
import uuid
from dataclasses import dataclass
from itertools import count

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


def everyone(bank: Bank) -> list[Student]:
    return [
        Student(*row) for row in bank.rows("select id, name from students where deleted is null")
    ]


def add(bank: Bank, name: str) -> Student:
    """Make a profile. A student of that name whose results were collected keeps them."""
    name = _checked(name)
    with bank.writing():
        known = next(iter(_named(bank, name)), None)
        if known and known["is_profile"]:
            raise GaokaoError("bank.name_taken", name=name)
        student_id = known["id"] if known else bank.insert("students", name=name, is_profile=1)
        uid = (known and known["uid"]) or uuid.uuid4().hex
        bank.update("students", student_id, name=name, is_profile=1, uid=uid, used=time.time())
    return Student(student_id, name)


def rename(bank: Bank, student_id: int, name: str) -> None:
    name = _checked(name)
    with bank.writing():
        if any(row["id"] != student_id for row in _named(bank, name)):
            raise GaokaoError("bank.name_taken", name=name)
        bank.update("students", student_id, name=name)


def use(bank: Bank, student_id: int) -> None:
    """Make this the first of `profiles`, even if the clock has not moved on."""
    latest = bank.value("select max(used) from students") or 0
    bank.update("students", student_id, used=max(time.time(), latest + 0.001))


def identify(bank: Bank, name: str, *, uid: str | None = None, code: str = "") -> Student:
    """The student that collected results belong to, added if new.

    A profile's `uid` or a student number (`code`) tells namesakes apart; a second one gets a
    number after the name.
    """
    name = " ".join(name.split())[:MAX_NAME] or code
    if uid and (rows := bank.rows("select id, name from students where uid = ?", uid)):
        bank.update("students", rows[0]["id"], deleted=None)
        return Student(*rows[0])
    for candidate in (f"{name} ({n})" if n > 1 else name for n in count(1)):
        rows = _named(bank, candidate)
        if not rows:
            new_id = bank.insert("students", name=candidate, code=code, uid=uid, is_profile=0)
            return Student(new_id, candidate)
        row = rows[0]
        if not (uid and row["uid"]) and (not code or row["code"] in ("", code)):
            bank.update("students", row["id"], uid=uid or row["uid"], code=code or row["code"])
            return Student(row["id"], row["name"])
    raise AssertionError("count() does not end")


def _named(bank: Bank, name: str) -> list[dict]:
    # 张 三, as class lists space it, is 张三.
    wanted = fold(name).replace(" ", "")
    rows = bank.rows("select * from students where deleted is null")
    return [dict(row) for row in rows if fold(row["name"]).replace(" ", "") == wanted]


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise GaokaoError("bank.bad_name", limit=MAX_NAME)
    return name
