"""Replies to buyers: cars side by side, what owners like and dislike, and what members recommend.

`read_frame` gives None for any other question, and `assume_frame` takes it for a buyer's if it can. The frame's
`intent` picks the function: "compare" is `compare_cars`, "opinion" is `review_car` and "recommend" is
`recommend_cars`. Each reply has `declined`.
"""

from core.insights.buyers.advice import recommend_cars
from core.insights.buyers.replies import (
    FEWEST_THREADS,
    AspectRow,
    Budget,
    Comparison,
    Coverage,
    Frame,
    Label,
    Pick,
    Quote,
    Recommendation,
    Review,
    Tally,
)
from core.insights.buyers.routing import assume_frame, read_frame
from core.insights.buyers.tallies import compare_cars, review_car

__all__ = [
    "FEWEST_THREADS",
    "AspectRow",
    "Budget",
    "Comparison",
    "Coverage",
    "Frame",
    "Label",
    "Pick",
    "Quote",
    "Recommendation",
    "Review",
    "Tally",
    "assume_frame",
    "compare_cars",
    "read_frame",
    "recommend_cars",
    "review_car",
]
