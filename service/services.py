"""What the routes work with. The app factory makes one of these; nothing is global."""

from functools import cached_property

from cache.layered import Lexicons
from cache.shipped import ShippedLexicon
from service.metrics import Metrics
from service.settings import Settings


class Services:
    def __init__(self, settings: Settings, shipped: ShippedLexicon | None = None) -> None:
        self.settings = settings
        self.lexicons = Lexicons(settings.data_dir, shipped)

    @cached_property
    def metrics(self) -> Metrics:
        return Metrics()
