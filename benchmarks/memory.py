"""Memory over many distinct requests, which shows whether every memo is bounded."""

import io
import itertools
import json
import tempfile
from pathlib import Path

from werkzeug.test import create_environ

from benchmarks.inputs import drawn
from benchmarks.measuring import megabytes, report
from service.http.app import create_app
from service.services import Services
from service.settings import Settings

_REQUESTS, _SETTLED = 300_000, 50_000


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Services(Settings(data_dir=Path(folder), log_level="error")))
        environ = create_environ("/v1/verdicts", method="POST")
        # Short handfuls would come up twice, so each gets five more tiles that count the requests.
        counters = itertools.product(
            ["H", "C", "N", "O", "S", "P", "F", "Cl", "Br", "I", "B", "Si", "Na", "K", "Ca", "Fe"],
            repeat=5,
        )
        for sent, tiles, counter in zip(range(_REQUESTS), drawn(5), counters, strict=False):
            mode = "standard" if sent % 4 else "theory"
            data = json.dumps({"tiles": [*counter, *tiles[:10]], "mode": mode}).encode()
            request = {"CONTENT_LENGTH": str(len(data)), "wsgi.input": io.BytesIO(data)}
            (answer,) = app(environ | request, lambda *_: print)
            assert answer.startswith(b'{"valid"')
            if sent == _SETTLED:
                settled = megabytes()
        report(f"after {_SETTLED:,} distinct requests", settled, "MB")
        report(f"after {_REQUESTS:,}, against that", megabytes() / settled, "×", most=1.1)
