"""The word lists in full, and a teacher's own."""

import threading

from molscrabble.answers import Answers
from molscrabble.messages.word_lists import OwnListBody, OwnListRequest, WordListBody, WordListQuery
from service.api.routing import Routes, address
from service.services import Services

routes = Routes("Word lists")

_writing_out = threading.Lock()  # or a class that opens a list at once would each work it out


@routes("GET", "/v1/word-lists/<name>", stateless=True)
def read_word_list(services: Services, name: str, query: WordListQuery) -> WordListBody:
    """All that counts under `school` or `senior`, by group, with its ions and two-tile plays."""
    with _writing_out:
        whole = services.answers.word_list(name)
    return whole.matching(query.q) if query.q else whole


@routes("POST", "/v1/own-lists")
def read_own_list(services: Services, body: OwnListRequest) -> OwnListBody:
    """Read a pasted list into formulas for `allowed` or `banned`, and query its typos.

    It reads up to 300 formulas or words. Nothing is stored.
    """
    return services.pool.run(address(), Answers.own_list, body)
