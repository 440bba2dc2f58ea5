"""The screens, and the home screen's menus that lead to them.

To add one, write a module here with `async def enter(page)`, list it below, and give it `<name>`
and `<name>_note` in app_home.toml. It is imported after the home screen is drawn, so its
imports must be light.
"""

MENUS = {
    "student": {
        "practise": "practice.setup:practise",
        "mistakes": "practice.setup:mistakes",
        "due": "practice.setup:due",
        "exam": "practice.setup:exam",
        "recite": "practice.setup:recite",
        "progress": "progress:enter",
    },
    "teacher": {
        "import": "importing.sources:enter",
        "papers": "papers:enter",
        "questions": "questions:enter",
        "generate": "exercise.review:enter",
        "complete": "exercise.review:enter_dialogue",
        "check": "check:enter",
        "results": "results:enter",
    },
    "anyone": {
        "ask": "ask:enter",
        "history": "history.asking:enter",
        "graph": "history.browser:enter",
        "notes": "history.notes:enter",
        "consult": "consult.screen:enter",
        "conversation": "conversation:enter",
    },
}
