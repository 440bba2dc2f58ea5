"""The body of an altChunk: a web page, a web archive, plain text or another Word document."""

import email
from contextvars import ContextVar

from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import decode
from gaokao_qa.formats.extract.archive import open_archive
from gaokao_qa.formats.extract.docx import docx_lines
from gaokao_qa.formats.extract.html import html_lines
from gaokao_qa.formats.extract.pictures import embedded_picture, stored_picture
from gaokao_qa.formats.extract.text import text_lines
from gaokao_qa.formats.lines import Line

_nested: ContextVar[bool] = ContextVar("nested", default=False)


def chunk_lines(data: bytes, name: str) -> list[Line]:
    if data.startswith(b"{\\rtf") or _nested.get():
        raise GaokaoError("import.embedded", path=name)
    if data.startswith(b"PK"):
        token = _nested.set(True)
        try:
            with open_archive(data, name) as archive:
                return docx_lines(archive, name)
        finally:
            _nested.reset(token)
    if b"mime-version:" in data[:1000].lower():
        return _web_archive(data, name)
    text = decode(data, name)
    return html_lines(text) if text.lstrip("\ufeff \r\n\t").startswith("<") else text_lines(text)


def _web_archive(data: bytes, name: str) -> list[Line]:
    page = b""
    files: dict[str, Line] = {}
    for part in email.message_from_bytes(data.lstrip()).walk():
        content = part.get_payload(decode=True)
        if not isinstance(content, bytes):
            continue
        if part.get_content_type() == "text/html":
            page = page or content
        elif part.get_content_maintype() == "image":
            file = str(part.get("Content-Location", "")).rpartition("/")[2]
            files[file] = stored_picture(part.get_content_subtype().removeprefix("x-"), content)
    return html_lines(
        decode(page, name),
        lambda address: files.get(address.rpartition("/")[2]) or embedded_picture(address),
    )
