import pytest

from gaokao_qa.errors import GaokaoError
from gaokao_tui.places import files_at, typed_path


def test_a_folder_gives_its_papers_in_natural_order_without_lock_files(tmp_path):
    for name in ["卷10.docx", "卷2.DOCX", "~$卷2.docx", ".卷3.docx", "照片.jpg"]:
        (tmp_path / name).touch()
    assert [path.name for path in files_at(tmp_path, [".docx"])] == ["卷2.DOCX", "卷10.docx"]
    with pytest.raises(GaokaoError, match="没有可用的文件"):
        files_at(tmp_path, [".pdf"])


@pytest.mark.parametrize("dropped", ['"{}"', "'{}' ", "& '{}'", "{}\n"])
def test_a_dropped_path_loses_the_terminal_s_quoting(tmp_path, dropped):
    path = tmp_path / "期中 (1).docx"
    assert typed_path(dropped.format(path), tmp_path.parent) == path


def test_backslash_escapes_are_undone_only_if_that_names_a_file(tmp_path):
    (tmp_path / "期中 (1).docx").touch()
    assert typed_path(r"期中\ \(1\).docx", tmp_path) == tmp_path / "期中 (1).docx"
