"""Builders of Word and PDF files, so that every fixture is made in the test that uses it."""

import io
import struct
import zipfile
from xml.sax.saxutils import escape

import pytest
from PIL import Image

_NAMESPACES = " ".join(
    f'xmlns:{prefix}="http://schemas.openxmlformats.org/{path}"'
    for prefix, path in {
        "w": "wordprocessingml/2006/main",
        "r": "officeDocument/2006/relationships",
        "m": "officeDocument/2006/math",
        "wp": "drawingml/2006/wordprocessingDrawing",
        "a": "drawingml/2006/main",
        "mc": "markup-compatibility/2006",
    }.items()
)


def _links(links):
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    rows = (f'<Relationship Id="{t}" Type="{kinds}/{kind}" Target="{t}"/>' for t, kind in links)
    return f"<Relationships>{''.join(rows)}</Relationships>"


class Word:
    """A string that does not start with "<" is plain text; any other is WordprocessingML."""

    def __init__(self, folder):
        self._folder = folder
        self._parts = {}

    def run(self, text, look=""):
        return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'

    def paragraph(self, *pieces, look=""):
        runs = (piece if piece.startswith("<") else self.run(piece) for piece in pieces)
        return f"<w:p><w:pPr>{look}</w:pPr>{''.join(runs)}</w:p>"

    def listed(self, name, text, depth=0):
        look = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{name}"/></w:numPr>'
        return self.paragraph(text, look=look)

    def table(self, *rows):
        cells = ("".join(f"<w:tc>{self._block(cell)}</w:tc>" for cell in row) for row in rows)
        return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"

    def part(self, name, kind, content):
        if isinstance(content, str):
            content = f"<w:{kind} {_NAMESPACES}>{content}</w:{kind}>".encode()
        self._parts[name] = kind, content
        return name

    def picture(self, data, suffix="png", size=900_000, left=0):
        name = self.part(f"media/{len(self._parts)}.{suffix}", "image", data)
        return (
            f"<w:r><w:drawing><wp:anchor><wp:positionH><wp:posOffset>{left}</wp:posOffset>"
            f'</wp:positionH><wp:extent cx="{size}" cy="{size}"/><a:blip r:embed="{name}"/>'
            "</wp:anchor></w:drawing></w:r>"
        )

    def drawn(self, text, extended=True):
        """`text` as a metafile picture."""
        data = text.encode("gbk")
        padded = data + b"\0" * (len(data) % 2)
        if extended:
            function, body = 0x0A32, struct.pack("<4H", 0, 0, len(data), 0) + padded
        else:
            function, body = 0x0521, struct.pack("<H", len(data)) + padded + bytes(4)
        record = struct.pack("<IH", 3 + len(body) // 2, function) + body
        return self.picture(b"\xd7\xcd\xc6\x9a" + bytes(36) + record + b"\3" + bytes(5), "wmf")

    def _block(self, block):
        return block if block.startswith(("<w:p>", "<w:tbl>", "<w:alt")) else self.paragraph(block)

    def save(self, *blocks, name="paper.docx"):
        body = "".join(map(self._block, blocks)) + '<w:sectPr><w:pgSz w:w="11906"/></w:sectPr>'
        path = self._folder / name
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("_rels/.rels", _links([("word/document.xml", "officeDocument")]))
            document = f"<w:document {_NAMESPACES}><w:body>{body}</w:body></w:document>"
            archive.writestr("word/document.xml", document)
            links = [(target, kind) for target, (kind, _) in self._parts.items()]
            archive.writestr("word/_rels/document.xml.rels", _links(links))
            for target, (_, content) in self._parts.items():
                archive.writestr(f"word/{target}", content)
        return path


class Pdf:
    """Pages 600 by 800 points, in a font whose every character is 10 points wide."""

    def __init__(self, folder):
        self._path = folder / "paper.pdf"

    def text(self, left, bottom, text):
        return f"BT /F 10 Tf {left} {bottom} Td <{text.encode('utf-16-be').hex()}> Tj ET\n"

    def rows(self, *rows, top=700):
        return "".join(self.text(50, top - 20 * at, row) for at, row in enumerate(rows))

    def rule(self, left, bottom, width):
        return f"{left} {bottom} {width} 0.5 re f\n"

    def image(self, left, bottom, size):
        return f"q {size} 0 0 {size} {left} {bottom} cm /I Do Q\n"

    def save(self, *pages, trailer=""):
        ranges = "".join(
            f"1 beginbfrange <{h:02x}00> <{h:02x}ff> <{h:02x}00> endbfrange\n" for h in range(256)
        )
        kids = " ".join(f"{7 + 2 * at} 0 R" for at in range(len(pages)))
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
            "<< /Type /Font /Subtype /Type0 /BaseFont /Song /Encoding /Identity-H"
            " /DescendantFonts [4 0 R] /ToUnicode 5 0 R >>",
            "<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Song /DW 1000 /FontDescriptor"
            " << /FontName /Song /Flags 4 /Ascent 860 /Descent -140"
            " /FontBBox [0 -140 1000 860] >> >>",
            _stream(f"begincmap\n{ranges}endcmap"),
            _stream(
                "abcd",
                "/Subtype /Image /Width 2 /Height 2 /BitsPerComponent 8 /ColorSpace /DeviceGray",
            ),
        ]
        for page in pages:
            objects.append(
                "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800]"
                f" /Contents {len(objects) + 2} 0 R"
                " /Resources << /Font << /F 3 0 R >> /XObject << /I 6 0 R >> >> >>"
            )
            objects.append(_stream(page))
        body = "".join(f"{at} 0 obj\n{each}\nendobj\n" for at, each in enumerate(objects, 1))
        content = f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF"
        self._path.write_bytes(content.encode("ascii"))
        return self._path


def _stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


@pytest.fixture
def word(tmp_path):
    return Word(tmp_path)


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path)


@pytest.fixture
def png():
    def draw(colour):
        content = io.BytesIO()
        Image.new("RGB", (4, 4), colour).save(content, "png")
        return content.getvalue()

    return draw


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
