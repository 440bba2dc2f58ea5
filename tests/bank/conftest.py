import io

import pytest
from PIL import Image

from gaokao_qa.bank import Bank, browse, editing, importing, students
from gaokao_qa.bank.revising import revise
from gaokao_qa.exam import Mark, Paper, Passage, Picture, Question


def _picture(colour):
    data = io.BytesIO()
    Image.new("RGB", (8, 6), colour).save(data, "PNG")
    return Picture("image/png", data.getvalue())


@pytest.fixture
def bank():
    with Bank.open() as opened:
        yield opened


@pytest.fixture
def paper():
    """Six questions, one of each kind and one with no key. In a new bank their ids are 1 to 6."""
    passage = Passage(
        1,
        "重庆的渡口在清晨醒来。\n船工解开缆绳，银行的钟敲了六下。",
        "渡口",
        [Mark(3, 5, "emphasis"), Mark(12, 18, "wavy")],
    )
    questions = [
        Question(
            "1",
            "辛亥革命首先爆发于哪座城市？",
            "choice",
            options=["南京", "武昌", "广州", "长沙"],
            answer="B",
            explanation="新军在此起事，故选B。",
            points=2,
            tags=["近代史"],
        ),
        Question(
            "2",
            "下列属于唐代诗人的有（ ）",
            "multiple",
            options=["李白", "苏轼", "杜甫", "陆游"],
            answer="AC",
            points=3,
            tags=["文学"],
        ),
        Question("3", "黄河注入渤海。", "true_false", answer="正确", points=1, tags=["地理"]),
        Question(
            "4",
            "____，天涯若比邻。____，红掌拨清波。",
            "cloze",
            answer="海内存知己\n白毛浮绿水",
            points=2,
        ),
        Question(
            "5",
            "结合下图，说说“醒来”的妙处。[图]",
            passage=passage,
            answer="运用拟人，写出渡口的生气。",
            explanation="从修辞入手。[图]",
            points=4,
            tags=["文学"],
            stem_marks=[Mark(8, 10, "underline")],
            pictures=[_picture("blue")],
            answer_pictures=[_picture("red")],
        ),
        Question("6", "钟敲了几下？", "choice", passage=passage, options=["五下", "六下", "七下"]),
    ]
    for question in questions:
        question.number = question.id
    return Paper("综合练习", [passage], questions)


@pytest.fixture
def paper_id(bank, paper):
    return importing.add_paper(bank, paper).paper_id


@pytest.fixture
def student(bank):
    return students.add(bank, "学生甲").id


@pytest.fixture
def edit(bank):
    """Change a question as the app does; gives the number of attempts regraded."""

    def change(question_id, **changes):
        question = browse.entry(bank, question_id).question
        return editing.update_question(bank, question_id, revise(question, **changes))

    return change
