"""The words of `data/buyers/`, under the operator's overlays."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from core.answering.snapshot import Snapshot
from core.cars import Car
from core.files import load_checked
from core.insights.buyers.replies import Label, Sentiment
from core.language import Language
from core.text.cues import compile_cues
from core.text.words import fold

OVERALL = "overall"
MOST_LINKS = 7  # words and spaces between an aspect and its verdict: "mpg has been really very good"

T = TypeVar("T")


class Kind(BaseModel):
    """Something that a buyer names."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    label: dict[Language, str]
    names: tuple[str, ...]

    def show(self, key: str, language: Language) -> Label:
        """Name it for a user."""
        return Label(key, self.label.get(language, key))


class Aspect(Kind):
    """An entry of `aspects.yml`."""

    good: tuple[str, ...] = ()
    bad: tuple[str, ...] = ()
    praise: tuple[str, ...] = ()
    blame: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()
    decoys: tuple[str, ...] = ()
    own_verdicts_only: bool = False


class Body(Kind):
    """An entry of `bodies.yml`."""

    models: dict[str, str]

    def includes(self, car: Car) -> bool:
        """Tell whether a model is known to have this body."""
        brand = car.brand_key or ""
        return car.key.removeprefix(f"{brand}-") in self.models.get(brand, "").split()


@dataclass(frozen=True)
class Glossary(Generic[T]):
    """Plain words with a meaning each. The longest wins, and a Latin one must be a whole word."""

    meanings: Mapping[str, T]
    pattern: re.Pattern[str]


@dataclass(frozen=True, slots=True)
class Verdicts:
    """The verdicts on one aspect, as they follow its name and as they lead up to it."""

    sentiments: Mapping[str, Sentiment]
    after: re.Pattern[str]
    before: re.Pattern[str]


@dataclass(frozen=True)
class BuyerWords:
    """All that is written about how buyers ask and owners judge."""

    aspects: Mapping[str, Aspect]
    bodies: Mapping[str, Body]
    cues: Mapping[str, re.Pattern[str]]
    advice: tuple[str, ...]
    buying: tuple[str, ...]
    said: Glossary[tuple[str, Sentiment | None] | None]  # an aspect, with the word's own verdict; None for a decoy
    asked: Glossary[str | None]
    body_names: Glossary[str]
    verdicts: Mapping[str, Verdicts]
    lead_in: re.Pattern[str]  # the links and negations at the end of a text
    on_car: re.Pattern[str]  # what is a verdict if a car's name stands beside it

    def says(self, cue: str, folded: str) -> bool:
        """Tell whether a text holds a cue."""
        return self.cues[cue].search(folded) is not None


def _join(words: Iterable[str]) -> str:
    ordered = sorted(words, key=lambda word: (-len(word), word))
    latin = "|".join(re.escape(word) for word in ordered if word.isascii()) or "(?!)"
    return "|".join([*(re.escape(word) for word in ordered if not word.isascii()), rf"(?<![a-z])(?:{latin})(?![a-z])"])


def _make_glossary(meanings: Mapping[str, T]) -> Glossary[T]:
    folded = {fold(word): meaning for word, meaning in meanings.items()}
    return Glossary(folded, re.compile(_join(folded)))


def _make_verdicts(aspect: Aspect, general: Mapping[str, list[str]], cues: Mapping[str, re.Pattern[str]]) -> Verdicts:
    shared = {} if aspect.own_verdicts_only else general
    sides: dict[Sentiment, list[str]] = {
        "neutral": shared.get("middling", []),
        "positive": [*shared.get("good", []), *aspect.good],
        "negative": [*shared.get("bad", []), *aspect.bad],
    }
    sentiments = {fold(word): sentiment for sentiment, words in sides.items() for word in words}
    link, negation, verdict = cues["link"].pattern, cues["negation"].pattern, _join(sentiments)
    links = rf"(?:{link}){{0,{MOST_LINKS}}}"
    after = rf"{links}(?:(?P<negation>{negation}){links})??(?P<verdict>{verdict})"
    return Verdicts(sentiments, re.compile(after, re.ASCII), re.compile(rf"(?P<verdict>{verdict})[的 ]?$"))


def _compile_on_car(
    overall: Verdicts | None, said: re.Pattern[str], cues: Mapping[str, re.Pattern[str]]
) -> re.Pattern[str]:
    feelings = (re.sub(r"(?<!\\)\$(?=[|)])", "", cues[name].pattern) for name in ("liking", "disliking"))
    ended = rf"(?:{_join(overall.sentiments if overall else ())})(?:{cues['verdict_end'].pattern}|{said.pattern})"
    return re.compile("|".join([*feelings, ended]), re.ASCII)


def read_words(home: Path | None) -> BuyerWords:
    """Read and compile the word lists."""
    aspects = load_checked("buyers/aspects.yml", dict[str, Aspect], home)
    bodies = load_checked("buyers/bodies.yml", dict[str, Body], home)
    cues = compile_cues(load_checked("buyers/cues.yml", dict[str, list[str]], home), "buyers/cues.yml")
    general = load_checked("buyers/verdicts.yml", dict[str, list[str]], home)
    search = load_checked("buyers/search.yml", dict[str, list[str]], home)
    said: dict[str, tuple[str, Sentiment | None] | None] = {}
    for key, aspect in aspects.items():
        said |= dict.fromkeys(aspect.decoys) | dict.fromkeys(aspect.names, (key, None))
        said |= dict.fromkeys(aspect.praise, (key, "positive")) | dict.fromkeys(aspect.blame, (key, "negative"))
    asked = {word: meaning and meaning[0] for word, meaning in said.items() if not meaning or meaning[0] != OVERALL}
    asked |= {word: key for key, aspect in aspects.items() for word in aspect.asked}
    glossary = _make_glossary(said)
    verdicts = {key: _make_verdicts(aspect, general, cues) for key, aspect in aspects.items()}
    return BuyerWords(
        aspects=aspects,
        bodies=bodies,
        cues=cues,
        advice=tuple(search["advice"]),
        buying=tuple(search["buying"]),
        said=glossary,
        asked=_make_glossary(asked),
        body_names=_make_glossary({name: key for key, body in bodies.items() for name in body.names}),
        verdicts=verdicts,
        lead_in=re.compile(rf"(?:{cues['link'].pattern}|{cues['negation'].pattern}){{0,{MOST_LINKS}}}$", re.ASCII),
        on_car=_compile_on_car(verdicts.get(OVERALL), glossary.pattern, cues),
    )


def load_words(snapshot: Snapshot) -> BuyerWords:
    """Give the word lists of a snapshot's home."""
    return snapshot.overlays.load(read_words)
