"""Taking off what forums, word processors and keyboards put around a line."""

import re

_TAG = (
    r"\[/?(?:b|i|u|s|code|quote|list|li|ul|ol|color|size|font|center|left|spoiler|h[1-6]|\*)"
    r"(?:[= ][^\]]{0,80})?\]"
)
_OPENING = re.compile(
    rf"(?i)\s*(?:(?P<tag>{_TAG})|(?P<emphasis>\*{{1,3}}(?=\S)|_{{1,2}}(?=\S)|`+)"
    r"|>|[-*+\u2013\u2014](?=\s)|[\u2022\u00b7\u25e6\u25aa\u25cf\u2023\uf0b7]|[0-9]{1,3}[.)](?=\s))"
)
_CLOSING_TAG = re.compile(rf"(?i){_TAG}$")
_INNER_MARKUP = re.compile(rf"(?i){_TAG}|\*\*|`")
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^#])*+')
_RULE = re.compile(r"[-=_*~`\s]*|(```|~~~)\w+")
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"
_PLAIN = str.maketrans(
    "\u201c\u201d\u201e\u2018\u2019\u2010\u2011\u2013\u2014\u2212\uff1a\uff0c",
    '"""\'\'-----:,',
    _INVISIBLE,
)


def unwrap(line: str) -> str:
    """The line without the bullet, quote mark, emphasis or BBCode around it."""
    line = line.strip().strip(_INVISIBLE).strip()
    if _RULE.fullmatch(line):
        return ""
    for _ in range(12):
        if not (opening := _OPENING.match(line)):
            break
        line = line[opening.end() :].strip()
        if opening["emphasis"]:
            line = line.removesuffix(opening["emphasis"]).rstrip()
        elif opening["tag"] and (closing := _CLOSING_TAG.search(line, max(len(line) - 100, 0))):
            line = line[: closing.start()].rstrip()
    return line


def has_comment(text: str) -> bool:
    return "#" in text and len(_before_comment(text.translate(_PLAIN))) < len(
        text.translate(_PLAIN)
    )


def _before_comment(text: str) -> str:
    match = _BEFORE_COMMENT.match(text) if "#" in text else None
    return match[0] if match else text


def plain(text: str) -> str:
    """The words alone: no comment or markup, plain quotes and single spaces."""
    text = _before_comment(text.translate(_PLAIN))
    return " ".join(_INNER_MARKUP.sub("", text).split())
