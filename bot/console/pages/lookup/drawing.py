"""Lays an answer's element graph out: a ring for each solution, with like solutions near each other."""

import math
from dataclasses import dataclass

import numpy as np

from core.engine import ElementGraph, Node

SPACING = 17.0  # between the dots of a ring, as the factor of a sunflower's spiral
RIM = 16.0  # from the outermost dot's centre to its ring
DOT_RADII = (5.0, 10.0)
LABEL_HEIGHT, LETTER_WIDTH, MOST_LABEL_WIDTH = 22.0, 7.2, 160.0
GAP = 10.0
WIDTH = 740.0  # of the picture; the height is whatever the rings take
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@dataclass(frozen=True, slots=True)
class Ring:
    """A solution's circle, under its label."""

    solution: int
    label: str
    x: float
    y: float
    radius: float
    half_width: float  # of the circle or the label, whichever is wider


@dataclass(frozen=True, slots=True)
class Dot:
    """An element's place."""

    node: Node
    x: float
    y: float
    radius: float


@dataclass(frozen=True, slots=True)
class Drawing:
    """All that the picture holds. A line has its two dots and their similarity."""

    box: tuple[int, int, int, int]
    rings: tuple[Ring, ...]
    dots: tuple[Dot, ...]
    lines: tuple[tuple[Dot, Dot, float], ...]


def _measure_text(text: str) -> float:
    return LETTER_WIDTH * sum(1 if letter < "\u2e80" else 2 for letter in text)


def _fit_label(label: str) -> str:
    fitting = next(label[:end] for end in range(len(label), -1, -1) if _measure_text(label[:end]) <= MOST_LABEL_WIDTH)
    return label if fitting == label else f"{fitting[:-1]}…"


def _place_ring(solution: int, label: str, size: int, placed: list[Ring], pulls: list[float]) -> Ring:
    """Take the free spot that is nearest to the rings already placed, each weighed by its similarity to this one."""
    radius = SPACING * math.sqrt(size - 1) + RIM
    half_width = max(radius, _measure_text(label) / 2)
    reach = max(WIDTH / 2 - half_width, 0)
    height = max((abs(ring.y) + ring.radius for ring in placed), default=0) + radius + LABEL_HEIGHT + GAP + 1
    xs, ys = (axis.ravel() for axis in np.meshgrid(np.linspace(-reach, reach, 61), np.arange(-height, height, 6.0)))
    costs = np.hypot(xs / 3, ys)  # towards the middle, and wider than high
    for ring, pull in zip(placed, pulls, strict=True):
        across, down = abs(xs - ring.x), abs(ys - ring.y)
        costs += np.hypot(across / 3, down) * pull / (sum(pulls) or 1)
        costs[(across < half_width + ring.half_width + GAP) & (down < radius + ring.radius + LABEL_HEIGHT + GAP)] = (
            np.inf
        )
    return Ring(
        solution, label, round(float(xs[costs.argmin()]), 1), round(float(ys[costs.argmin()]), 1), radius, half_width
    )


def _place_dots(graph: ElementGraph, members: list[int], ring: Ring) -> dict[int, Dot]:
    """Wind a solution's elements outwards from its most central one, which is drawn largest."""
    ranked = sorted(members, key=lambda member: -graph.nodes[member].centrality)
    most, least = (graph.nodes[member].centrality for member in (ranked[0], ranked[-1]))
    dots, (small, large) = {}, DOT_RADII
    for turn, member in enumerate(ranked):
        node, angle = graph.nodes[member], turn * GOLDEN_ANGLE
        distance = SPACING * math.sqrt(turn + 0.5) if turn else 0
        share = (node.centrality - least) / (most - least) if most > least else 0.5
        x, y = ring.x + distance * math.cos(angle), ring.y + distance * math.sin(angle)
        dots[member] = Dot(node, round(x, 1), round(y, 1), round(small + (large - small) * share, 1))
    return dots


def draw_graph(graph: ElementGraph, labels: list[str]) -> Drawing:
    """Place every solution and element, the same way each time."""
    groups: dict[int, list[int]] = {}
    for place, node in enumerate(graph.nodes):
        groups.setdefault(node.solution, []).append(place)
    rings: list[Ring] = []
    dots: dict[int, Dot] = {}
    for solution, members in groups.items():
        pulls = [float(graph.similarity[np.ix_(members, groups[ring.solution])].mean()) for ring in rings]
        rings.append(
            _place_ring(solution, _fit_label(f"{solution + 1}. {labels[solution]}"), len(members), rings, pulls)
        )
        dots |= _place_dots(graph, members, rings[-1])
    top = min(ring.y - ring.radius for ring in rings) - LABEL_HEIGHT - GAP
    bottom = max(ring.y + ring.radius for ring in rings) + GAP
    box = (round(-WIDTH / 2 - GAP), round(top), round(WIDTH + 2 * GAP), round(bottom - top))
    lines = tuple((dots[one], dots[other], float(graph.similarity[one, other])) for one, other in graph.edges)
    return Drawing(box, tuple(rings), tuple(dots.values()), lines)
