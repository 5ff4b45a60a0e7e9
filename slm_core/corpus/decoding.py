"""Turning the bytes of a file into characters."""

from slm_core.corpus.errors import CorpusError, EncodingError
from slm_core.corpus.formats import SAVE_AS_TEXT, describe_binary

# Those that can be recognised. Their rare near-twins are left out, since a detector cannot tell
# ISO 8859-15's œ from Windows-1252's ½. Any other encoding is read if it is named.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-8-sig": "Unicode (UTF-8 with a byte-order mark)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "utf-32": "Unicode (UTF-32)",
    "ascii": "ASCII",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "koi8-u": "Cyrillic (KOI8-U)",
    "iso8859-5": "Cyrillic (ISO 8859-5)",
    "cp866": "Cyrillic (DOS)",
    "cp1253": "Greek (Windows-1253)",
    "iso8859-7": "Greek (ISO 8859-7)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "big5hkscs": "Chinese, traditional (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "cp949": "Korean (EUC-KR)",
}
# Below this, chardet's answer is little better than chance.
LEAST_CONFIDENCE = 0.2


def encoding_of(data: bytes, name: str) -> str:
    """Return the encoding of the file `name`, or raise an error if its bytes leave it in doubt."""
    import codecs

    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=list(ENCODINGS), compat_names=False
    )
    if found["encoding"] is None:
        raise CorpusError(f"{name} is {describe_binary(name, found['mime_type'])}")
    encoding = codecs.lookup(found["encoding"]).name
    if encoding.startswith(("utf", "ascii")):
        return encoding
    if _is_damaged_utf8(data):
        return "utf-8"
    # A few accents are weak evidence, which is enough only for by far the commonest old encoding.
    if found["confidence"] < LEAST_CONFIDENCE and encoding != "cp1252":
        raise EncodingError(
            f"{name} is not UTF-8, and has too little text to show which encoding it has. Save it "
            f'as UTF-8, or name the encoding, such as encoding="cp1252" for Western Europe.',
            likeliest="cp1252",
        )
    return encoding


def decoded(data: bytes, name: str, encoding: str, errors: str = "strict") -> str:
    """Return the characters of the file `name`. `encoding` and `errors` are as for `open`."""
    if data.startswith(b"{\\rtf"):
        raise CorpusError(f"{name} is a word-processor document (RTF). {SAVE_AS_TEXT}")
    try:
        return data.decode(encoding, errors).removeprefix("\ufeff")
    except LookupError as error:
        raise CorpusError(f"{name} cannot be read: {error}.") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise EncodingError(
            f"{name} has a byte on line {line:,} that is not {encoding.upper()}: it is damaged, "
            f'or has another encoding. Save it as UTF-8, or give errors="replace" to read \ufffd '
            "in its place.",
            likeliest=encoding,
        ) from None


def _is_damaged_utf8(data: bytes) -> bool:
    """Tell whether stray bytes are outnumbered by whole characters, which rarely form by chance.

    One stray byte rules UTF-8 out for chardet, whose next best answer garbles every accent.
    """
    text = data.decode("utf-8", "ignore")
    whole = len(text) - len(text.encode("ascii", "ignore"))
    return whole >= len(data) - len(text.encode("utf-8"))
