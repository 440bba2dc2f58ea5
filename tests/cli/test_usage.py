import string
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from gaokao_qa import messages
from gaokao_qa.cli.parser import COMMANDS

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_in_both_languages_and_is_documented(cli, command):
    assert cli(command, "--help")[1].startswith("用法：")
    assert cli(command, "--lang", "en", "--help")[1].startswith("usage:")
    assert f"`{command}" in MANUAL.read_text(encoding="utf-8")


def test_wrong_usage_exits_2_and_a_failure_1(cli, tmp_path):
    assert cli("ask") == (
        2,
        "",
        "gaokao-qa ask：缺少参数 PASSAGE_FILE, QUESTION。用法见 gaokao-qa ask --help\n",
    )
    missing = tmp_path / "none.json"
    assert cli("--lang=en", "answer", missing) == (1, "", f"gaokao-qa: {missing}: no such file\n")


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from gaokao_qa.cli.parser import build_parser; build_parser();"
        "assert not {'numpy', 'textual', 'sqlite_utils', 'docx', 'jieba'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    "path", sorted(Path(messages.__file__).parent.glob("*.toml")), ids=lambda p: p.stem
)
def test_each_message_has_both_languages_with_the_same_fields(path):
    for name, texts in tomllib.loads(path.read_text(encoding="utf-8")).items():
        zh, en = (
            {part[1] for part in string.Formatter().parse(texts[k])} - {None} for k in ("zh", "en")
        )
        assert zh == en, name
