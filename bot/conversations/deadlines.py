"""How long a ticket may stand still, so that no user is left in silence."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Literal

from core.storage.tickets import Ending, Ticket

CLAIM_WITHIN = timedelta(minutes=5)  # few people wait longer at an open chat
REPLY_WITHIN = timedelta(minutes=10)  # time for an agent to ring a workshop
IDLE_WITHIN = timedelta(minutes=30)  # time for a user to go out to the car and back


def find_lapse(ticket: Ticket, online: Collection[str], now: datetime) -> Ending | Literal["waiting"] | None:
    """Give the state that an open ticket must go to, if its time is up or its agent is gone."""
    still = now - ticket.since
    if ticket.state == "waiting":
        return "unclaimed" if still > CLAIM_WITHIN else None
    if ticket.agent not in online or (ticket.owed and still > REPLY_WITHIN):
        return "waiting" if any(name != ticket.agent for name in online) else "dropped"
    return "idle" if still > IDLE_WITHIN else None
