"""A lookup's results as a CSV file that a spreadsheet opens as text."""

from collections.abc import Iterator

from fastapi import Response

from actions.replies import keep_web_address
from bot.console import Visit
from bot.console.pages.lookup.asking import Lookup
from bot.console.pages.lookup.labels import grade_confidence, word_cars, word_tone
from bot.console.sheets import send_csv
from core.answers import Evidence, Source

Row = dict[str, object]

COLUMNS = (
    *("kind", "rank", "label", "threads", "confirmed", "failed", "sentiment", "support", "outcome", "text"),
    *("date", "title", "car", "url", "source", "thread", "solved", "tried"),
)


def _list_rows(visit: Visit, lookup: Lookup) -> Iterator[Row]:
    """List what the screen shows, in its words and with its quotes in its order."""
    answer, cars = lookup.answer, word_cars(visit, lookup.answer)

    def cite(source: Source) -> Row:
        named = {"title": source.title, "car": cars[source.key][0], "url": keep_web_address(source.url)}
        return {**named, "solved": int(source.solved), "source": source.key.source, "thread": source.key.id}

    def quote(evidence: Evidence, sentences: tuple[str, ...]) -> Row:
        outcome = None if evidence.outcome == "suggested" else visit.say(f"outcome_{evidence.outcome}")
        day = evidence.created_at and evidence.created_at.date()
        return {"outcome": outcome, "text": " … ".join(sentences), "date": day, **cite(evidence.source)}

    if lookup.urgency:
        warning = visit.site.bot_wording.say(visit.language, "stop" if lookup.urgency == "stop" else "safety")
        yield {"kind": visit.say("row_warning"), "text": warning}
    for pin in answer.pinned:
        yield {"kind": visit.say("row_pin"), "label": pin.agent, "text": pin.text, "date": pin.created_at.date()}
    for line in lookup.shown.codes:
        yield {"kind": visit.say("kind_code"), "text": line}
    if answer.solutions:
        sureness = grade_confidence(answer)
        said = {"label": visit.say(f"sure_{sureness}"), "text": visit.say(f"sure_{sureness}_hint")}
        yield {"kind": visit.say("row_sureness"), **said}
    for rank, shown in enumerate(lookup.shown.solutions, 1):
        solution = shown.solution
        head = {"kind": visit.say("row_solution"), "rank": rank, "label": solution.label}
        head |= {"threads": solution.thread_count, "confirmed": solution.confirmed, "failed": solution.failed}
        head |= {"sentiment": word_tone(visit, solution), "tried": int(solution.already_tried)}
        yield head | quote(shown.evidence, shown.sentences)
        yield from (head | quote(each, each.key_sentences) for each in solution.elements if each is not shown.evidence)
    for rank, near in enumerate(answer.similar if answer.loose else (), 1):
        cited = quote(near.passage, near.passage.key_sentences[:1]) if near.passage else cite(near.source)
        yield {"kind": visit.say("row_similar"), "rank": rank, **cited}
    for rank, lead in enumerate(answer.leads, 1):
        head = {"kind": visit.say("row_lead"), "rank": rank, "label": lead.label, "threads": lead.thread_count}
        yield from (head | quote(each, each.key_sentences) for each in lead.elements)
    for rank, demand in enumerate(answer.demands, 1):
        share = {"threads": len(demand.questions), "support": visit.site.templates.filters["percent"](demand.support)}
        yield {"kind": visit.say("row_demand"), "rank": rank, "label": demand.subtopics[-1], **share}


def send_lookup(visit: Visit, lookup: Lookup | None) -> Response:
    """Answer with one row for each pin, quote, near thread and demand."""
    rows = (map(row.get, COLUMNS) for row in (_list_rows(visit, lookup) if lookup else ()))
    return send_csv("carlore-lookup.csv", (visit.say(f"column_{name}") for name in COLUMNS), rows)
