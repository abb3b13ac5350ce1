"""The part of a post that its author keeps from guests."""

import re
from collections import Counter


def drop_hidden(text: str, names: str) -> str:
    """Cut from the first tag whose name fits the pattern `names` to the last, or to the end if one is left open.

    What stands between two hidden parts goes too, since a closing tag inside `[code]` closes nothing on the forum.
    """
    start, end, unclosed = None, 0, Counter[str]()
    for tag in re.finditer(rf"\[(?:/({names})\]|({names})(?=[]=\s]|$))", text, re.IGNORECASE):
        if tag[2]:
            unclosed[tag[2].lower()] += 1
            start = tag.start() if start is None else start
        else:
            unclosed[tag[1].lower()] = max(unclosed[tag[1].lower()] - 1, 0)
            end = tag.end()
    return text if start is None else f"{text[:start]}\n{'' if unclosed.total() else text[end:]}".strip()
