"""From a file's bytes to plain lower-case text, however the file was saved."""

import codecs
import re
import unicodedata

from regine.errors import NotationError

MOST_BYTES = 2**28

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}[A-Za-z]")
_PLAIN_FORMS = str.maketrans(
    dict.fromkeys(range(0x2500, 0x2580), "+")  # Box drawing; its straight pieces follow.
    | dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦"), "|")
    | dict.fromkeys(map(ord, "─━═┄┅┈┉╌╍‾¯"), "=")
    | dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
    | dict.fromkeys(range(0x2018, 0x201C), "'")
    | dict.fromkeys(range(0x201C, 0x2020), '"')
    | dict.fromkeys([0x85, 0x2028, 0x2029], "\n")
    | dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFE0E, 0xFE0F, 0xFEFF], "")
    | {0xD7: "x", 0x2192: "->"}
)


def plain_text(data: str | bytes) -> str:
    if not isinstance(data, str | bytes):
        raise TypeError(f"the text must be a string or bytes, not {type(data).__name__}")
    if len(data) > MOST_BYTES:
        raise NotationError(f"the input is too long: the limit is {MOST_BYTES >> 20} MiB")
    text = data if isinstance(data, str) else _decode(data)
    if "\0" in text:
        raise NotationError("the input is not text")
    return plain_forms(text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a"))


def plain_forms(text: str) -> str:
    """The text without colours, typography and capitals."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_FORMS))
    return text.lower()


def _decode(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding == "utf-8":
            return data.decode("cp1252", errors="replace")
        raise NotationError(f"the input is not text, or is damaged {encoding.upper()}") from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if even == odd == 0:
        return "utf-8"
    return "utf-16-be" if even > odd else "utf-16-le"
