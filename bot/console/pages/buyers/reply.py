"""A reply to a buyer that is ready to send: in their language, in the company's voice, with numbered sources."""

from collections.abc import Iterable, Sequence
from functools import partial

from actions.replies import clean_text, keep_web_address
from bot.console import Visit
from bot.console.pages.buyers.findings import Findings
from core.answers import Source
from core.insights.buyers import AspectRow, Comparison, Quote, Recommendation, Review, Tally
from core.text.words import fold

MOST_ITEMS = 3  # under one heading: a customer reads no table
MAX_TITLE = 80  # characters: some forums put a whole question in the title
FEWEST_ADVISERS = 2  # threads: the company does not pass on one stranger's tip, which may be a joke


def _flatten(text: str) -> str:
    return " ".join(clean_text(text).split())


class _Letter:
    """One reply, which numbers its sources as it quotes them."""

    def __init__(self, visit: Visit, findings: Findings) -> None:
        self.visit, self.findings, self.frame = visit, findings, findings.frame
        self.language = findings.frame.query.language
        self.sources: list[Source] = []
        self.quoted: set[str] = set()

    def say(self, line: str, /, **values: object) -> str:
        return self.visit.site.words.say(self.language, "buyers", f"reply_{line}", **values)

    def join(self, parts: Iterable[str], joint: str = "name_joint") -> str:
        return self.visit.site.bot_wording.say(self.language, joint).join(parts)

    def is_coarse(self, text: str) -> bool:
        return self.visit.snapshot.parser.reader.says("coarse", fold(text))

    def number(self, source: Source) -> str:
        if source not in self.sources:
            self.sources.append(source)
        return f"[{self.sources.index(source) + 1}]"

    def cite(self, quotes: Sequence[Quote]) -> str:
        """Quote the best sentence. One that the customer cannot read, or has just read, leaves only its number."""
        quote = min(quotes, key=lambda each: each.source.language != self.language, default=None)
        if quote is None:
            return ""
        number = self.number(quote.source)
        if quote.source.language != self.language or quote.sentence in self.quoted or self.is_coarse(quote.sentence):
            return number
        self.quoted.add(quote.sentence)
        return self.say("quote", sentence=_flatten(quote.sentence), number=number)

    def describe(self, label: str, tally: Tally) -> str:
        """Word one tally, with a quote from each side that it has."""
        counts = {"positive": tally.positive, "negative": tally.negative, "neutral": tally.neutral}
        sides = sorted(filter(counts.get, counts), key=lambda side: (side == "neutral", -counts[side]))
        if not sides:
            return self.say("item_none", label=label)
        told = self.join((self.say(side, count=counts[side]) for side in sides), "list_joint")
        quotes = " ".join(self.cite([quote for quote in tally.quotes if quote.sentiment == side]) for side in sides[:2])
        return self.say("item", label=label, counts=told, quotes=quotes).rstrip()

    def list_tallies(self, heading: str, tallies: Sequence[Tally]) -> str:
        items = [self.describe(tally.aspect.name, tally) for tally in tallies if tally.thread_count]
        return "\n".join([heading, *items]) if items else ""

    def write_review(self, review: Review) -> list[str]:
        car = review.coverage.car.say(self.language)
        said = {tally.aspect for tally in (*review.likes, *review.dislikes, *review.mixed, *review.few)}
        unsaid = self.join(aspect.name.lower() for aspect in self.frame.aspects if aspect not in said)
        missing = self.say("none_on", car=car, aspects=unsaid) if unsaid else "" if said else self.say("none", car=car)
        if review.declined:
            return [missing, self.list_tallies(self.say("few", car=car), review.few[:MOST_ITEMS])]
        sides = {"likes": review.likes, "dislikes": review.dislikes, "mixed": review.mixed}
        sides["few_besides"] = review.few if self.frame.aspects else ()
        listed = [self.list_tallies(self.say(side), tallies[:MOST_ITEMS]) for side, tallies in sides.items()]
        return [missing, self.say("review", car=car, count=review.coverage.thread_count), *listed]

    def write_row(self, row: AspectRow) -> str:
        line = "leader" if row.leader else "level" if sum(tally.enough for tally in row.tallies) > 1 else "uneven"
        heading = self.say(line, aspect=row.aspect.name, car=row.leader.say(self.language) if row.leader else "")
        pairs = zip(self.frame.cars, row.tallies, strict=True)
        return "\n".join([heading, *(self.describe(car.say(self.language), tally) for car, tally in pairs)])

    def write_comparison(self, comparison: Comparison) -> list[str]:
        counts = self.join(
            (
                self.say("threads_on", car=own.car.say(self.language), count=own.thread_count)
                for own in comparison.columns
            ),
            "list_joint",
        )
        line = "compare_none" if not comparison.rows else "compare_few" if comparison.declined else "compare"
        return [self.say(line, counts=counts), *map(self.write_row, comparison.rows[:MOST_ITEMS])]

    def write_advice(self, advice: Recommendation) -> list[str]:
        items = [
            self.say(
                "pick",
                car=pick.car.say(self.language),
                count=pick.thread_count,
                warned=self.say("warned", count=pick.warned) if pick.warned else "",
                quotes=self.cite(pick.quotes),
            )
            for pick in [pick for pick in advice.picks if pick.thread_count >= FEWEST_ADVISERS][:MOST_ITEMS]
        ]
        if not items:
            return [self.say("no_picks")]
        heading = self.say("picks_on_budget" if self.frame.budget and not advice.loose else "picks")
        return ["\n".join([heading, *items]), self.say("picks_caveat")]

    def write_problems(self) -> str:
        lines = [
            self.say(
                "problems",
                car=car.say(self.language),
                problems=self.join(self.say("problem", label=d.subtopics[-1], count=len(d.questions)) for d in demands),
            )
            for car, demands in self.findings.problems.items()
        ]
        return "\n".join([*lines, self.say("problems_caveat")]) if lines else ""

    def name_source(self, source: Source) -> str:
        title = self.say("thread") if self.is_coarse(source.title) else _flatten(source.title)
        title = title if len(title) <= MAX_TITLE else f"{title[: MAX_TITLE - 1]}…"
        foreign = self.say(f"in_{source.language}") if source.language != self.language else None
        return " ".join(filter(None, (title, foreign, keep_web_address(source.url))))

    def write_uncovered(self) -> str:
        subjects, numbers = self.join(self.findings.uncovered), " ".join(map(self.number, self.findings.discussed))
        return subjects and self.say("discussed" if numbers else "uncovered", subjects=subjects, numbers=numbers)

    def write(self) -> str:
        opinions, uncovered = self.findings.opinions, self.write_uncovered()
        if isinstance(opinions, Recommendation):
            body = self.write_advice(opinions)
        else:
            body = self.write_review(opinions) if isinstance(opinions, Review) else self.write_comparison(opinions)
        sources = [f"[{number}] {self.name_source(source)}" for number, source in enumerate(self.sources, 1)]
        asks = "ask_needs" if self.frame.intent == "recommend" and not self.frame.budget else "ask_use"
        bot_say = partial(self.visit.site.bot_wording.say, self.language)
        paragraphs = [
            self.say("greeting"),
            bot_say("stop") if self.frame.query.urgency == "stop" else "",
            *(pin.text for pin in self.findings.pins),
            uncovered,
            *body,
            self.write_problems(),
            self.say("caveat") if self.quoted and self.frame.intent != "recommend" else "",
            self.say(asks),
            self.say("closing"),
            "\n".join([self.say("sources"), *sources]) if sources else "",
            bot_say("demo") if self.visit.snapshot.is_demo else "",
        ]
        return "\n\n".join(filter(None, paragraphs))


def write_reply(visit: Visit, findings: Findings) -> str:
    """Write the staff's answers, what members say and how many say it, a question back, and the sources."""
    return _Letter(visit, findings).write()
