import pytest

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Mark
from gaokao_qa.formats import read_paper, read_passage


def test_wrapped_rows_join_and_running_heads_go(pdf):
    def page(number, *rows):
        return pdf.text(250, 770, "某某题库网") + pdf.rows(*rows) + pdf.text(295, 20, str(number))

    full = "1．" + "河水向东流去，" * 6 + "两岸种的"
    paper = read_paper(pdf.save(page(1, full, "是什么？", "A．柳"), page(2, "B．松", "答案：A")))
    (question,) = paper.questions
    assert question.stem == full[2:] + "是什么？"
    assert (question.options, question.answer, paper.problems) == (["柳", "松"], "A", [])


def test_radicals_become_characters_and_circled_numbers_stay(pdf):
    assert read_passage(pdf.save(pdf.rows("①⼈⺠⻓城"))) == "①人民长城"


def test_drawn_lines_are_underlines_and_blanks(pdf):
    page = pdf.text(50, 700, "1．红花和") + pdf.text(150, 700, "绿叶的样子")
    (question,) = read_paper(
        pdf.save(page + pdf.rule(70, 698, 20) + pdf.rule(102, 698, 46))
    ).questions
    assert (question.stem, question.stem_marks) == (
        "红花和______绿叶的样子",
        [Mark(0, 2, "underline")],
    )


def test_a_picture_goes_to_the_question_above_it(pdf):
    page = pdf.rows("1．图中画的是什么？请写出它的名称。") + pdf.image(80, 600, 80)
    first, second = read_paper(pdf.save(page + pdf.rows("2．它有什么用？", top=560))).questions
    assert ([each.media_type for each in first.pictures], second.pictures) == (["image/png"], [])


def test_a_scanned_page_is_reported_and_a_whole_scan_refused(pdf):
    scan = pdf.image(0, 100, 600)
    paper = read_paper(pdf.save(pdf.rows("1．为什么会下雨？"), scan))
    assert (len(paper.questions), [problem.where for problem in paper.problems]) == (1, ["第 2 页"])
    with pytest.raises(GaokaoError, match=r"扫描件.*OCR"):
        read_paper(pdf.save(scan))


def test_a_locked_pdf_is_refused(pdf):
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O <{'1' * 64}> /U <{'2' * 64}> >>"
    with pytest.raises(GaokaoError, match="已加密"):
        read_paper(pdf.save(pdf.rows("1．为什么？"), trailer=f"{lock} /ID [<11> <11>]"))
