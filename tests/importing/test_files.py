import subprocess
import sys
import zipfile

import pytest

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Mark
from gaokao_qa.formats import paper_json, parse_text, read_paper, read_passage
from gaokao_qa.formats.extract import archive

PAPER = (
    "常识测验\n一、选择题\n1．哪个是乐器？\nA．二胡\nB．扁担\n2．哪个是农具？\nA．笛子\nB．锄头\n"
)
KEYS = "参考答案\n1-2 AB\n"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\n \r\n\r\n"])
def test_however_it_was_saved_it_is_the_same_paper(saved, encoding, newline):
    path = saved("paper.txt", (PAPER + KEYS).replace("\n", newline).encode(encoding))
    assert read_paper(path) == parse_text(PAPER + KEYS)


def test_the_json_of_a_paper():
    found = paper_json(
        parse_text("小测验\n一、阅读\n柳树在春天发芽。\n2.它何时发芽？\nA.春 B.秋\n答案：A")
    )
    assert found == {
        "title": "小测验",
        "passages": [{"id": 1, "text": "柳树在春天发芽。"}],
        "questions": [
            {"number": "2", "kind": "choice", "passage": 1, "stem": "它何时发芽？"}
            | {"options": ["春", "秋"], "answer": "A", "explanation": ""}
        ],
        "problems": [],
    }


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("key.txt", KEYS),
        ("key.txt", "常识测验答案\n一、选择题\n1．A\n2．B"),
        ("key.txt", "1 A\n2 B"),
        ("key.txt", "A  B"),
        ("key.csv", "题号,答案\n1,A\n2,B"),
        ("key.txt", PAPER.replace("扁担", "扁担\n【答案】A") + "【答案】B"),
    ],
)
def test_keys_in_a_file_of_their_own(saved, name, keys):
    paper = read_paper(saved("paper.txt", PAPER), saved(name, keys))
    assert ([question.answer for question in paper.questions], paper.problems) == (["A", "B"], [])


def test_a_key_file_without_keys_is_reported(saved):
    paper = read_paper(saved("paper.txt", PAPER), saved("key.txt", "今天放假。"))
    assert ["答案文件" in problem.message for problem in paper.problems] == [True]


def test_a_passage_is_exactly_the_text_of_its_file(saved):
    text = "  山高。\r\n\r\n1. 水长。\r\n"
    assert read_passage(saved("passage.md", text.encode("gbk"))) == text


def test_markdown(saved, png, tmp_path):
    (tmp_path / "papers").mkdir()
    saved("papers/fish.png", png("red"))
    saved("private.png", png("blue"))
    text = """# 小测验
## 选择题
**1.** <em>鲤</em>是<u class="wavy">什么</u>？![](fish.png)

- A. 鱼
- B. 鸟

> **答案：** A

---
2\\. 若 x<y 且 a*b*c=1，则____。![](../private.png)
"""
    paper = read_paper(saved("papers/paper.md", text))
    first, second = paper.questions
    assert (paper.title, first.stem, first.options, first.answer) == (
        "小测验",
        "鲤是什么？[图]",
        ["鱼", "鸟"],
        "A",
    )
    assert first.stem_marks == [Mark(0, 1, "emphasis"), Mark(2, 4, "wavy")]
    assert [picture.data for picture in first.pictures] == [png("red")]
    assert (second.stem, second.pictures) == ("若 x<y 且 a*b*c=1，则____。[图]", [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("old.doc", OLE, "old_word"),
        ("renamed.docx", OLE, "old_word"),
        ("rich.doc", b"{\\rtf1 x}", "old_word"),
        ("old.xls", OLE, "old_excel"),
        ("locked.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("photo.jpg", b"\xff\xd8\xff\xe0", "scan"),
        ("cut.docx", b"PK\x03\x04cut short", "damaged"),
        ("cut.pdf", b"%PDF-1.7 cut short", "damaged"),
        ("papers.rar", b"Rar!\x1a\x07", "compressed"),
        ("blank.txt", b" \n", "empty"),
        ("quote.csv", '题干,答案\n"甲,对\n乙,错', "bad_csv"),
        ("marks.csv", "姓名,分数\n甲,90", "no_header"),
    ],
)
def test_refusals_name_their_cause(saved, name, content, cause):
    with pytest.raises(GaokaoError, match=name) as refusal:
        read_paper(saved(name, content))
    assert refusal.value.key == f"import.{cause}"


def test_a_word_file_of_photographs_is_a_scan(word, png):
    with pytest.raises(GaokaoError, match="扫描件"):
        read_paper(word.save(word.picture(png("white"))))


def test_an_archive_is_refused_by_its_unpacked_size(word, monkeypatch):
    monkeypatch.setattr(archive, "MAX_XML_MB", 1)
    path = word.save("1.为什么？")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as file:
        file.writestr("word/padding.xml", bytes(2**20))
    with pytest.raises(GaokaoError, match=r"上限.*1 MB"):
        read_paper(path)


def test_embedded_documents_share_one_limit(word, monkeypatch):
    monkeypatch.setattr(archive, "MAX_XML_MB", 1)
    chunk = f'<w:altChunk r:id="{word.part("chunk", "aFChunk", b"text " * 60_000)}"/>'
    with pytest.raises(GaokaoError, match="上限"):
        read_paper(word.save(*[chunk] * 4))


def test_nesting_past_the_parser_limit_is_refused(word):
    with pytest.raises(GaokaoError, match="损坏"):
        read_paper(word.save(word.paragraph("<w:ins>" * 5000 + "</w:ins>" * 5000)))


def test_a_text_file_loads_no_document_library(saved):
    code = (
        "import sys, pathlib, gaokao_qa.formats as f; f.read_paper(pathlib.Path(sys.argv[1]));"
        "print(*{'lxml', 'openpyxl', 'pypdfium2', 'docx'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, saved("paper.txt", PAPER)]
    assert subprocess.run(command, capture_output=True, check=True).stdout.strip() == b""
