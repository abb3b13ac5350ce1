"""The problems that are rising."""

from actions.replies import Chart, Series
from actions.screens.page import Page, Screen, ViewPage
from actions.views import View
from core.insights.trends import Rising, RisingTopic, find_rising
from core.insights.trends.rising import RECENT_WEEKS, has_dates


def offer_rising(page: Page, key: str | None, title: str = "rising") -> None:
    """Add the button to what is rising on a car, or else on all cars, if any of those threads has a date."""
    if has_dates(page.snapshot, page.snapshot.find_car(key), page.language):
        page.add_button("related", page.say(title), View("rising", page.language, car=key))


def draw_rising(page: ViewPage) -> Screen:
    """Chart the problems whose share is rising beyond chance, or say why there are none."""
    rising = find_rising(page.snapshot, page.car, page.language)
    name = page.car.say(page.language) if page.car else page.say("all_cars")
    page.add_text("rising_heading", "heading", subject=name)
    page.add_notices()
    status = "too_few_ever" if rising.status == "too_few" and not rising.as_of else rising.status
    page.add_text(
        f"trend_{status}",
        weeks=RECENT_WEEKS,
        date=rising.as_of,
        count=rising.askers_now,
        before=rising.askers_before,
    )
    if rising.topics:
        page.blocks.append(_make_chart(page, rising))
    if page.car:
        page.add_button(
            "related", page.say("common_problems", car=name), View("answer", page.language, car=page.car.key)
        )
    if page.car and not rising.weeks:
        offer_rising(page, None, "rising_anywhere")
    return page.close()


def _make_chart(page: ViewPage, rising: Rising) -> Chart:
    return Chart(
        weeks=tuple(week.isoformat() for week in (*rising.weeks, *rising.coming_weeks)),
        series=tuple(_make_series(page, topic) for topic in rising.topics),
        caption=page.say("chart_caption", since=rising.weeks[0], until=rising.as_of),
        forecast_label=page.say("forecast"),
    )


def _make_series(page: ViewPage, topic: RisingTopic) -> Series:
    question = View.ask(page.context.compose(topic.words, page.language), page.car_key or "")
    before, now = (f"{share:.1%}" for share in (topic.share_before, topic.share_now))
    return Series(
        button=page.add_button("topic", topic.label, page.view.visit(question)),
        label=topic.label,
        summary=page.say("rise", before=before, now=now, count=topic.count_now),
        values=tuple(round(share, 4) for share in topic.series),
        forecast=tuple(round(share, 4) for share in topic.forecast),
    )
