"""Text that is stored as a Windows metafile picture."""

import struct

_PLACEABLE = b"\xd7\xcd\xc6\x9a"
_EXT_TEXT_OUT, _TEXT_OUT, _CREATE_FONT = 0x0A32, 0x0521, 0x02FB
# Lines, polygons, boxes, ellipses, arcs and bitmaps: with any of these it is a real picture.
_DRAWING = {0x0213, 0x0324, 0x0325, 0x0538, 0x041B, 0x0418, 0x0817, 0x0F43, 0x0B41, 0x0940}
_OPAQUE_OR_CLIPPED = 0x0006


def wmf_text(data: bytes) -> str | None:
    """The text of a metafile that draws one run of text and nothing else."""
    texts = []
    position = 40 if data.startswith(_PLACEABLE) else 18
    font = b""
    try:
        while position < len(data):
            words, function = struct.unpack_from("<IH", data, position)
            body = data[position + 6 : position + 2 * words]
            if words < 3 or function in _DRAWING:
                return None
            if function == _CREATE_FONT:
                font = body[18:].lower()
            elif function in (_EXT_TEXT_OUT, _TEXT_OUT):
                # These fonts draw other glyphs than their bytes say.
                if font.startswith((b"symbol", b"mt extra", b"wingdings")):
                    return None
                texts.append(_drawn(function, body))
            position += 2 * words
        return texts[0].decode("gbk") if len(texts) == 1 else None
    except (struct.error, UnicodeDecodeError):
        return None


def _drawn(function: int, body: bytes) -> bytes:
    if function == _TEXT_OUT:
        (length,) = struct.unpack_from("<H", body)
        return body[2 : 2 + length]
    length, options = struct.unpack_from("<HH", body, 4)
    start = 16 if options & _OPAQUE_OR_CLIPPED else 8
    return body[start : start + length]
