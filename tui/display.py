"""The one place where users' text is made safe to put on a terminal."""

import codecs
import locale
import os
import re
import sys
import unicodedata
from functools import cache

from codelearner.core.names import STEERING

_LINE_END = re.compile("\r\n?|[\u2028\u2029]")


def shown(text: str, one_line: bool = False) -> str:
    """The text with its control characters spelled out. Pass it on as Text, never as markup."""
    text = _LINE_END.sub("\n", text).replace("\t", " ")
    text = STEERING.sub(lambda found: ascii(found[0])[1:-1], text)
    if ascii_only() and not text.isascii():
        letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
        text = "".join(letters).encode("ascii", "replace").decode()
    return " ".join(text.split()) if one_line else text


def ascii_only() -> bool:
    return terminal_encoding() != "utf-8"


@cache
def terminal_encoding() -> str:
    # With no locale set at all, Python picks UTF-8, and so do nearly all terminals.
    chosen = os.environ.get("LC_ALL") in ("C", "POSIX")
    return codecs.lookup(locale.getencoding() if chosen else sys.getfilesystemencoding()).name
