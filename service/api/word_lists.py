"""The word lists in full."""

import threading

from molscrabble.schemas.word_lists import WordListBody
from service.api.routing import Routes
from service.services import Services

routes = Routes("Word lists")

_writing_out = threading.Lock()  # or a class that opens a list at once would each work it out


@routes("GET", "/v1/word-lists/<name>", returns=WordListBody, stateless=True)
def read_word_list(services: Services, name: str) -> WordListBody:
    """All that counts under `school` or `senior`, by group, with its ions and two-tile plays."""
    with _writing_out:
        return services.answers.word_list(name)
