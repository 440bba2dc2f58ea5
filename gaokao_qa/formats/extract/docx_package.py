"""The parts of a .docx file and the links between them."""

import posixpath
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}
        self._parts: dict[str, bytes] = {}
        main = next((t for kind, t in self._links("").values() if kind == "officeDocument"), "")
        self._main_links = self._links(main)
        self.document = self._xml(main)
        if self.document is None:
            raise KeyError(main)

    def related(self, kind: str) -> Any:
        """The root of the document's "styles" or "numbering", or None."""
        return self._xml(next((t for each, t in self._main_links.values() if each == kind), ""))

    def linked(self, link: str) -> tuple[str, bytes]:
        """The name and content of a linked part; empty if it lies outside the file."""
        _, target = self._main_links.get(link, ("", ""))
        if target not in self._parts:
            self._parts[target] = self._read(target)
        return target, self._parts[target]

    def _read(self, name: str) -> bytes:
        stored = self._names.get(name.lower())
        return self._archive.read(stored) if stored else b""

    def _xml(self, name: str) -> Any:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        if not (data := self._read(name)):
            return None
        root = etree.fromstring(data, parser)
        etree.strip_elements(root, etree.Entity, with_tail=False)
        return root

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(part)
        root = self._xml(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            link.get("Id"): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", ""))))[
                    1:
                ],
            )
            for link in (() if root is None else root)
            if link.get("TargetMode") != "External"
        }
