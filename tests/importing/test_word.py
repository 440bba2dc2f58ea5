import base64

import pytest

from gaokao_qa.exam import Mark
from gaokao_qa.formats import read_paper, read_passage

UNDERLINE, WAVY, DOTTED = '<w:u w:val="single"/>', '<w:u w:val="wave"/>', '<w:em w:val="dot"/>'


def level(depth, form, template, start=1):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
    )


def lists(word, *definitions, extra=""):
    abstract = "".join(
        f'<w:abstractNum w:abstractNumId="{at}">{levels}</w:abstractNum>'
        f'<w:num w:numId="{at}"><w:abstractNumId w:val="{at}"/></w:num>'
        for at, levels in enumerate(definitions, 1)
    )
    word.part("numbering.xml", "numbering", abstract + extra)


def test_characters_stored_as_pictures_are_text_again(word):
    stem = word.paragraph(
        "1", word.drawn("."), "最高", word.drawn("的"), "树", word.drawn("是", False)
    )
    (question,) = read_paper(word.save(stem, "A. 杉\tB. 桃")).questions
    assert (question.number, question.stem, question.pictures) == ("1", "最高的树是", [])


def test_automatic_numbers_and_letters_are_rendered(word):
    lists(
        word,
        level(0, "decimal", "%1.", start=6) + level(1, "upperLetter", "%2．"),
        level(0, "chineseCounting", "第%1天，", start=2),
    )
    path = word.save(
        *(word.listed(1, "哪个是鱼？"), word.listed(1, "鲤", 1), word.listed(1, "鸽", 1)),
        *(word.listed(1, "哪个是鸟？"), word.listed(2, "它飞走了。")),
        *(word.listed(1, "鲫", 1), word.listed(1, "燕", 1)),
    )
    assert [(q.number, q.stem, q.options) for q in read_paper(path).questions] == [
        ("6", "哪个是鱼？", ["鲤", "鸽"]),
        ("7", "哪个是鸟？\n第二天，它飞走了。", ["鲫", "燕"]),
    ]


def test_a_list_restarts_where_word_restarts_it(word):
    again = (
        '<w:num w:numId="9"><w:abstractNumId w:val="1"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )
    lists(word, level(0, "decimal", "%1、"), extra=again)
    path = word.save(*(word.listed(name, "行") for name in (1, 1, 9, 9)))
    assert read_passage(path) == "1、行\n2、行\n1、行\n2、行"


def test_marks_stay_on_their_characters_and_underlined_spaces_are_blanks(word):
    path = word.save(
        "阅读下面的文字，完成下面小题。",
        word.paragraph("溪水", word.run("绕过", WAVY), word.run("石桥", WAVY), "。"),
        word.paragraph("1.（2分）“", word.run("绕", DOTTED), "”读作", word.run("    ", UNDERLINE)),
        word.paragraph("A. ", word.run("rào", UNDERLINE), "\tB. ráo"),
    )
    (question,) = read_paper(path).questions
    assert question.passage.marks == [Mark(2, 6, "wavy")]
    assert (question.stem, question.stem_marks) == ("“绕”读作______", [Mark(1, 2, "emphasis")])
    assert question.option_marks == [[Mark(0, 3, "underline")], []]


def test_an_answer_written_on_its_blank_is_hidden(word):
    stem = word.paragraph("1.一年有", word.run("　四　", UNDERLINE), "季。")
    (question,) = read_paper(word.save(stem, "【解答】数一数。", "故答案为：四。")).questions
    assert (question.stem, question.answer) == ("一年有______季。", "四")


def test_pictures_stay_with_their_question_and_apart_from_its_key(word, png):
    red, green, blue, black = map(png, ("red", "green", "blue", "black"))
    path = word.save(
        word.paragraph("1.哪个与左图同色？", word.picture(red), word.picture(black, size=12_700)),
        word.table(["A", "B"], [word.picture(green), word.picture(red)]),
        word.paragraph("【答案】B", word.picture(black, left=11_000_000)),
        word.paragraph("【解析】对照色卡", word.picture(blue)),
    )
    (question,) = read_paper(path).questions
    assert (question.stem, question.options) == ("哪个与左图同色？[图]", ["[图]", "[图]"])
    assert [picture.data for picture in question.pictures] == [red, green, red]
    assert [picture.data for picture in question.answer_pictures] == [blue]


def test_a_missing_picture_is_reported(word):
    paper = read_paper(word.save(word.paragraph("1.图中是什么？", word.picture(b""))))
    assert [(p.where, "图片" in p.message) for p in paper.problems] == [("第 1 题", True)]


def test_tables_hold_options_data_and_keys(word):
    path = word.save(
        "一、选择题",
        word.table(["题号", "1", "2"], ["答案", "", ""]),
        "1.哪天最热？",
        word.table(["周一", "周二"], ["20", "30"]),
        word.table(["A. 周一", "B. 周二"], ["C. 一样", "D. 不知"]),
        word.table([word.paragraph("2.冰是") + word.paragraph("A.固体 B.气体"), ""]),
        "参考答案",
        word.table(["题号", "1", "2"], ["答案", "B", "A"]),
    )
    paper = read_paper(path)
    assert [(q.stem, q.options, q.answer) for q in paper.questions] == [
        ("哪天最热？\n周一 | 周二\n20 | 30", ["周一", "周二", "一样", "不知"], "B"),
        ("冰是", ["固体", "气体"], "A"),
    ]
    assert not paper.problems and not paper.passages


def test_a_bank_that_is_one_table(word):
    path = word.save(word.table(["题目", "A", "B", "答案"], ["雪的颜色", "黑", "白", "B"]))
    (question,) = read_paper(path).questions
    assert (question.stem, question.options, question.answer) == ("雪的颜色", ["黑", "白"], "B")


def test_formulas_fields_boxes_and_revisions(word):
    def math(tag, text):
        return f"<m:{tag}><m:r><m:t>{text}</m:t></m:r></m:{tag}>"

    def field(instruction):
        edge = "<w:r><w:fldChar/></w:r>"
        return f"{edge}<w:r><w:instrText>{instruction}</w:instrText></w:r>{edge}"

    box = f"<w:txbxContent>{word.paragraph('框内')}</w:txbxContent>"
    path = word.save(
        word.paragraph("H", word.run("2", '<w:vertAlign w:val="subscript"/>'), "O"),
        word.paragraph(f"<m:oMath><m:f>{math('num', 'a+1')}{math('den', '2')}</m:f></m:oMath>"),
        word.paragraph(field(r"eq \f(1,3)"), field(r"EQ \* jc2 \o\ad(\s\up 9(hé),禾)")),
        word.paragraph(f"<w:del>{word.run('删')}</w:del><w:ins>{word.run('增')}</w:ins>"),
        word.paragraph(
            word.run("隐", "<w:vanish/>"), '<w:r><w:sym w:font="Symbol" w:char="F070"/></w:r>'
        ),
        word.paragraph(
            f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
            f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
        ),
    )
    assert read_passage(path).split("\n") == ["H₂O", "(a+1)/2", "1/3禾（hé）", "增", "π", "框内"]


@pytest.mark.parametrize("form", ["html", "web archive", "text", "docx"])
def test_a_body_that_is_an_alt_chunk(word, form):
    lines = ["1.哪个会飞？", "A.鹰", "B.龟", "答案：A"]
    html = "<html><body>" + "".join(f"<p>{line}</p>" for line in lines) + "</body></html>"
    content = {
        "html": html.encode("gbk"),
        "web archive": b'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="x"\n\n--x\n'
        b"Content-Type: text/html\nContent-Transfer-Encoding: base64\n\n"
        + base64.encodebytes(html.encode())
        + b"--x--\n",
        "text": "\r\n".join(lines).encode(),
        "docx": word.save(*lines, name="inner.docx").read_bytes(),
    }[form]
    path = word.save(f'<w:altChunk r:id="{word.part("chunk", "aFChunk", content)}"/>')
    (question,) = read_paper(path).questions
    assert (question.stem, question.options, question.answer) == ("哪个会飞？", ["鹰", "龟"], "A")
