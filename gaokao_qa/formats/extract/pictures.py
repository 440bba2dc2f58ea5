"""A stored picture as a piece of a line."""

import base64
import binascii

from gaokao_qa.exam import PICTURE, Picture
from gaokao_qa.formats.extract.wmf import wmf_text
from gaokao_qa.formats.lines import Line, picture_line

# Not `mimetypes`, whose answers on Windows depend on the registry.
MEDIA_TYPES = {
    **{name: f"image/{name}" for name in ("png", "jpeg", "gif", "bmp", "tiff", "webp")},
    **{"jpg": "image/jpeg", "tif": "image/tiff", "svg": "image/svg+xml"},
    **{"wmf": "image/x-wmf", "emf": "image/x-emf"},
}


def stored_picture(name: str, data: bytes) -> Line:
    """The picture, the text that it stands in for, or a bare placeholder if it is missing."""
    if not data:
        return Line(PICTURE)
    media_type = MEDIA_TYPES.get(name.rpartition(".")[2].lower(), "application/octet-stream")
    if media_type == MEDIA_TYPES["wmf"] and (text := wmf_text(data)):
        return Line(text)
    return picture_line(Picture(media_type, data))


def embedded_picture(address: str) -> Line:
    """The picture in a `data:` address. Any other address is never fetched."""
    kind, found, content = address.partition(";base64,")
    if not (found and kind.startswith("data:image/")):
        return Line(PICTURE)
    try:
        return stored_picture(kind.replace("/x-", "/").replace("/", "."), base64.b64decode(content))
    except (binascii.Error, ValueError):
        return Line(PICTURE)
