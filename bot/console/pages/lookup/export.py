"""A lookup's results as a CSV file that a spreadsheet opens as text."""

import csv
import io
import unicodedata
from collections.abc import Iterator

from actions.replies import clean_text
from bot.console import Visit
from core.answers import Answer, Source

COLUMNS = (
    *("kind", "rank", "label", "threads", "confirmed", "failed", "sentiment", "support", "outcome", "text"),
    *("date", "title", "car", "url", "source", "thread", "solved"),
)
_FORMULA_SIGNS = ("=", "+", "-", "@")


def keep_as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    text = clean_text(value)
    return f"'{text}" if unicodedata.normalize("NFKC", text[:1]).startswith(_FORMULA_SIGNS) else text


def _describe(source: Source) -> dict[str, object]:
    named = {"title": source.title, "car": source.car, "url": source.url, "solved": int(source.solved)}
    return {**named, "source": source.key.source, "thread": source.key.id}


def _list_rows(visit: Visit, answer: Answer) -> Iterator[dict[str, object]]:
    for pin in answer.pinned:
        yield {"kind": visit.say("row_pin"), "label": pin.agent, "text": pin.text, "date": pin.created_at.date()}
    for rank, solution in enumerate(answer.solutions, 1):
        head = {"kind": visit.say("row_solution"), "rank": rank, "label": solution.label}
        counts = {"threads": solution.thread_count, "confirmed": solution.confirmed, "failed": solution.failed}
        for each in solution.elements:
            quote = {"outcome": visit.say(f"outcome_{each.outcome}"), "text": "\n".join(each.key_sentences)}
            more = {
                "sentiment": round(solution.conclusion.sentiment, 2),
                "date": each.created_at and each.created_at.date(),
            }
            yield {**head, **counts, **quote, **more, **_describe(each.source)}
    for rank, near in enumerate(answer.similar if answer.loose else (), 1):
        text = near.passage and near.passage.key_sentences[0]
        yield {"kind": visit.say("row_similar"), "rank": rank, "text": text, **_describe(near.source)}
    for rank, lead in enumerate(answer.leads, 1):
        head = {"kind": visit.say("row_lead"), "rank": rank, "label": lead.label, "threads": lead.thread_count}
        yield from ({**head, "text": "\n".join(e.key_sentences), **_describe(e.source)} for e in lead.elements)
    for rank, demand in enumerate(answer.demands, 1):
        share = {"threads": len(demand.questions), "support": round(demand.support, 3)}
        yield {"kind": visit.say("row_demand"), "rank": rank, "label": " · ".join(demand.subtopics), **share}


def write_csv(visit: Visit, answer: Answer | None) -> bytes:
    """Write one row for each pin, quote, near thread and demand, with the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would start a cell inside a post.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(visit.say(f"column_{name}") for name in COLUMNS)
    for row in _list_rows(visit, answer) if answer else ():
        writer.writerow(keep_as_text(row.get(name)) for name in COLUMNS)
    return text.getvalue().encode("utf-8-sig")
