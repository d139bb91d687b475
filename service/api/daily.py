"""The puzzle and the deal of a date. Both follow from the date alone."""

from game.daily import DEAL_ROUNDS, DEAL_RULES, topic_of
from molscrabble import daily
from service.api.routing import Routes, address
from service.schemas.daily import Daily, DealRequest
from service.schemas.games import Admission
from service.services import Services

routes = Routes("Daily")


@routes("GET", "/v1/daily/<date>", stateless=True)
def read_daily(services: Services, date: str) -> Daily:
    """A date's puzzle, and the rules of its deal. They are the same for everyone.

    Send the player's own date, so that the day changes at their midnight.
    """
    day = daily.read_date(date)
    return {
        "date": date,
        "topic": topic_of(day),
        "puzzle": services.pool.run(address(), daily.puzzle, day),
        "deal": {"word_list": DEAL_RULES.word_list, "rounds": DEAL_ROUNDS},
    }


@routes("POST", "/v1/daily/<date>/games", status=201)
def start_deal(services: Services, date: str, body: DealRequest) -> Admission:
    """Set up a table for a date's deal, a short Solitaire.

    Every player of that date draws the same tiles in the same order, whatever they play. Swapped
    tiles go to the bottom of the bag.
    """
    setup = services.pool.run(address(), daily.deal, daily.read_date(date), body.name)
    table, token = services.hosting.create(setup, address())
    return {"id": table.id, "token": token, "code": None, "invitation": None}
