"""The topic map as a picture: a tile a topic, with an area by its share, and as many of its words as fit."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from core.insights.trends.topics import Topic, TopicWord

WIDTH, HEIGHT = 1080, 540
GAP, PADDING = 2, 10
HEADING_SIZES, WORD_SIZES = (13, 22), (12.5, 15)  # the least and the greatest
LINE_HEIGHT, WORD_GAP = 1.6, 12
# Widths in ems: generous, since the browser chooses the font.
LETTER_WIDTHS, USUAL_WIDTH = dict.fromkeys("fijlrt -'.", 0.37) | dict.fromkeys("mwMW…", 0.95), 0.63
BOLD_WIDTH = 1.13  # times the regular
SHADES = 4  # the classes heat0 to heat3


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Caption:
    """A word at its place in a tile."""

    word: TopicWord
    text: str
    x: float
    y: float
    size: float


@dataclass(frozen=True, slots=True)
class Tile:
    """A topic as it is drawn. The first caption is its heading."""

    topic: Topic
    box: Box
    shade: int
    captions: tuple[Caption, ...]


def split_box(box: Box, areas: Sequence[float]) -> list[Box]:
    """Share a box out by some areas, cutting its longer side where they are nearest to halved."""
    if len(areas) < 2:
        return [box] * len(areas)
    sums = list(accumulate(areas))
    cut = min(range(1, len(areas)), key=lambda at: abs(sums[at - 1] - sums[-1] / 2))
    part = sums[cut - 1] / sums[-1]
    if box.width >= box.height:
        first = Box(box.x, box.y, box.width * part, box.height)
        second = Box(box.x + first.width, box.y, box.width - first.width, box.height)
    else:
        first = Box(box.x, box.y, box.width, box.height * part)
        second = Box(box.x, box.y + first.height, box.width, box.height - first.height)
    return split_box(first, areas[:cut]) + split_box(second, areas[cut:])


def measure_text(text: str) -> float:
    """Estimate a text's width at a font size of 1."""
    return sum(
        1 if unicodedata.east_asian_width(letter) in "WF" else LETTER_WIDTHS.get(letter, USUAL_WIDTH) for letter in text
    )


def _shorten(text: str, room: float) -> str:
    fitting = (text[:end] + "…" * (end < len(text)) for end in range(len(text), 0, -1))
    return next((short for short in fitting if measure_text(short) <= room), "…")


def _clamp(size: float, limits: tuple[float, float]) -> float:
    return round(min(max(size, limits[0]), limits[1]), 1)


def _write_words(words: Sequence[TopicWord], box: Box) -> Iterator[Caption]:
    """Write the first word as a heading and the others in lines under it, above a line left for the share."""
    left, room, side = box.x + PADDING, box.width - 2 * PADDING, min(box.width, box.height)
    heading = _clamp(min(side / 7, room / BOLD_WIDTH / measure_text(words[0].label)), HEADING_SIZES)
    size, y = _clamp(side / 11, WORD_SIZES), box.y + PADDING + heading
    yield Caption(words[0], _shorten(words[0].label, room / BOLD_WIDTH / heading + 0.1), left, y, heading)
    used = room
    for word in words[1:]:
        text = _shorten(word.label, room / size)
        if used + measure_text(text) * size > room:
            used, y = 0, y + LINE_HEIGHT * size
        if y > box.y + box.height - PADDING - LINE_HEIGHT * WORD_SIZES[0]:
            return
        yield Caption(word, text, left + used, y, size)
        used += measure_text(text) * size + WORD_GAP


def lay_tiles(topics: Sequence[Topic]) -> list[Tile]:
    """Fill the picture with some topics."""
    boxes = split_box(Box(0, 0, WIDTH, HEIGHT), [topic.count for topic in topics])
    boxes = [Box(box.x + GAP, box.y + GAP, box.width - 2 * GAP, box.height - 2 * GAP) for box in boxes]
    return [
        Tile(topic, box, min(topic.faults * SHADES // topic.count, SHADES - 1), tuple(_write_words(topic.words, box)))
        for topic, box in zip(topics, boxes, strict=True)
    ]
