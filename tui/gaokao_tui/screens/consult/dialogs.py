"""Which rule, and what the user wants to know of it."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from gaokao_corpora.rules import sample_rules
from gaokao_qa import formats
from gaokao_qa.messages import say
from gaokao_tui.blocks import MUTED
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.passage_source import pasted
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Line


class Enquiry(NamedTuple):
    question: str = ""
    scenario: str = ""


async def choose_rule(page: Page) -> str:
    sources = [("file", say("app_ask.from_file"), ""), ("paste", say("app_ask.from_paste"), "")]
    samples = ("samples", say("app_consult.samples"), say("app_consult.samples_note"))
    source = await page.choose(say("app_consult.which"), [*sources, samples])
    if source == "paste":
        return await pasted(page, say("app_ask.from_paste"), say("app_import.paste_hint"))
    if source == "samples":
        texts = map(formats.read_passage, sample_rules())
        titled = [(text, text.splitlines()[0], "") for text in texts]
        return await page.choose(say("app_consult.samples"), titled)
    path = await page.file_to_open(say("app_ask.from_file"), formats.SUFFIXES)
    reading = say("app_import.reading", name=path.name)
    return await page.wait_for(reading, lambda: formats.read_passage(path))


class EnquiryDialog(Dialog[Enquiry]):
    def __init__(self, enquiry: Enquiry) -> None:
        super().__init__(say("app_consult.title"), say("app_setup.start"))
        self._question = Line(say("app_consult.question"), say("app_consult.usual_question"))
        self._scenario = Line(say("app_consult.scenario"), say("app_consult.scenario_hint"))
        self._enquiry = enquiry

    def body(self) -> ComposeResult:
        yield self._question
        yield self._scenario
        yield Static(Prose(Block(say("app_consult.optional"), MUTED)), id="hint")

    def on_mount(self) -> None:
        self._question.text, self._scenario.text = self._enquiry

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        self.finish(Enquiry(self._question.text, self._scenario.text))
