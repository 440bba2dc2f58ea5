"""What a file is, by its content: teachers' files often carry the wrong suffix."""

from typing import Literal

from gaokao_qa.errors import GaokaoError

Container = Literal["docx", "xlsx", "pack", "pdf", "text"]

_OLE = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")


def container(data: bytes, name: str) -> Container:
    """Raises for a kind of file that cannot be imported, naming the way out."""
    if data.startswith(b"PK\x03\x04"):
        return _zipped(data, name)
    if b"%PDF-" in data[:20]:
        return "pdf"
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise GaokaoError("import.encrypted", path=name)
        old_excel = name.lower().endswith((".xls", ".xlsx", ".et"))
        raise GaokaoError("import.old_excel" if old_excel else "import.old_word", path=name)
    if data.startswith(b"{\\rtf"):
        raise GaokaoError("import.old_word", path=name)
    if data.startswith(_PICTURES):
        raise GaokaoError("import.scan", path=name)
    if data.startswith((b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b")):
        raise GaokaoError("import.compressed", path=name)
    if name.lower().endswith((".docx", ".xlsx", ".pdf", ".gkpack")):
        raise GaokaoError("import.damaged" if data else "import.empty", path=name)
    return "text"


def _zipped(data: bytes, name: str) -> Container:
    from gaokao_qa.formats.extract.archive import open_archive

    with open_archive(data, name) as archive:
        names = archive.namelist()
    if "gaokao-pack.json" in names:
        return "pack"
    if any(each.startswith("word/") for each in names):
        return "docx"
    if any(each.startswith("xl/") for each in names):
        return "xlsx"
    office = "[Content_Types].xml" in names or "mimetype" in names
    raise GaokaoError("import.unsupported" if office else "import.compressed", path=name)
