"""Where papers come from: a file, a folder, pasted text or the samples."""

from pathlib import Path

from gaokao_qa import formats
from gaokao_qa.messages import say
from gaokao_tui.dialogs.busy import Job, in_thread
from gaokao_tui.dialogs.simple import Notice
from gaokao_tui.flows import cause
from gaokao_tui.places import files_at
from gaokao_tui.screens.importing.draft import Draft
from gaokao_tui.screens.importing.preview import Preview
from gaokao_tui.screens.page import Page
from gaokao_tui.typeset import Block

# Old Office files are listed too, so that choosing one explains how to convert it.
_LISTED = (*formats.SUFFIXES, ".doc", ".wps", ".xls", ".et")


async def enter(page: Page) -> None:
    names = ("file", "paste", "samples")
    sources = [(name, say(f"app_import.{name}"), say(f"app_import.{name}_note")) for name in names]
    source = await page.choose(say("app_home.import"), sources)
    if source == "file":
        path = await page.file_to_open(say("app_import.file"), _LISTED, folders=True)
        await import_path(page, path)
    elif source == "paste":
        await _import_pasted(page)
    else:
        from gaokao_tui.screens.samples import add_samples

        page.notify(say("app_import.samples_added", count=len(await add_samples(page))))


async def _import_pasted(page: Page) -> None:
    from gaokao_tui.dialogs.editors import TextEditor

    hint, accept = say("app_import.paste_hint"), say("app_import.recognise")
    text = await page.ask(TextEditor(say("app_import.paste"), hint=hint, accept=accept))
    paper = await page.wait_for(
        say("app.working"), lambda: formats.parse_text(text, say("app_import.pasted_title"))
    )
    page.app.push_screen(Preview([Draft(paper)]))


async def import_path(page: Page, path: Path) -> None:
    """A file that cannot be read is reported, and does not hold up the rest of its folder."""
    files = files_at(path, _LISTED)
    job = Job(say("app_import.reading", name=path.name))
    drafts, failures = [], []

    def read() -> None:
        for done, file in enumerate(files):
            job.count(done, len(files) if len(files) > 1 else 0)
            try:
                drafts.append(Draft(formats.read_paper(file), file))
            except Exception as error:
                failures.append(Block(cause(error), label="· "))
        job.report(job.stage)

    await in_thread(page.app, job, read, cancellable=True)
    if failures:
        await page.app.push_screen_wait(Notice(say("app_import.unread"), *failures, error=True))
    if drafts:
        page.app.push_screen(Preview(drafts))
