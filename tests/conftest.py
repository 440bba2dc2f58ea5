import pytest

from gaokao_qa.messages import set_language


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    monkeypatch.setenv("GAOKAO_QA_DB", str(tmp_path / "bank.db"))
    set_language("zh")
