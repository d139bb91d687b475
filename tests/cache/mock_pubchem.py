"""A stand-in for PubChem's PUG REST and PUG-View on loopback."""

import json
import re
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, unquote

_GREEN = ", ".join(f"{n} status: Green (2%)" for n in ("Request Count", "Request Time", "Service"))


class Compound(NamedTuple):
    formula: str  # in Hill order, with any charge after it
    smiles: str
    title: str
    fame: int = 0  # articles
    properties: Mapping[str, list] = {}  # by heading: texts, or whole items of "Information"


class Reply(NamedTuple):
    status: int
    body: object
    headers: Mapping[str, str] = {}
    delay: float = 0


class Trickle(NamedTuple):
    """Bytes that are sent at once, and then a space now and then, until the client hangs up."""

    start: bytes


def fault(code):
    return {"Fault": {"Code": code, "Message": "…"}}


def view(properties):
    """A PUG-View record that holds these experimental properties."""

    def item(value):
        is_text = isinstance(value, str)
        return {"Value": {"StringWithMarkup": [{"String": value}]}} if is_text else value

    inner = [{"TOCHeading": h, "Information": list(map(item, v))} for h, v in properties.items()]
    for heading in ("Experimental Properties", "Chemical and Physical Properties"):
        inner = [{"TOCHeading": heading, "Section": inner}]
    return {"RecordType": "CID", "Section": inner}


class MockPubChem(ThreadingHTTPServer):
    """`compounds` is by CID. `trouble` answers any path that contains its key, and `next_replies`
    the next requests. `headers` go with every reply.
    """

    def __init__(self, compounds):
        super().__init__(("127.0.0.1", 0), Handler)
        self.compounds, self.seen, self.trouble, self.next_replies = compounds, [], {}, []
        self.headers = {"X-Throttling-Control": _GREEN}
        self.trickling = set()
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, path, form):
        if self.next_replies:
            return self.next_replies.pop(0)
        for part, reply in self.trouble.items():
            if part in path:
                return reply
        if found := re.fullmatch(r"/rest/pug/compound/fastformula/(.+)/cids/JSON", path):
            return self._search(found[1])
        if found := re.match(r"/rest/pug_view/data/compound/(\d+)/JSON", path):
            if properties := self.compounds[int(found[1])].properties:
                return Reply(200, {"Record": view(properties)})
            return Reply(404, fault("PUGVIEW.NotFound"))
        if found := re.fullmatch(r"/rest/pug/compound/cid/property/(.+)/JSON", path):
            rows = [self._row(int(cid), found[1].split(",")) for cid in form["cid"][0].split(",")]
            return Reply(200, {"PropertyTable": {"Properties": rows}})
        return Reply(400, fault("PUGREST.BadRequest"))

    def _search(self, formula):
        """Ions match too, and the highest CID comes first."""
        if not re.fullmatch(r"(?:[A-Z][a-z]?\d*)+", formula):
            return Reply(500, fault("PUGREST.ServerError"))
        bare = {cid: re.sub(r"[+-]\d*$", "", row.formula) for cid, row in self.compounds.items()}
        if cids := sorted((cid for cid in bare if bare[cid] == formula), reverse=True):
            return Reply(200, {"IdentifierList": {"CID": cids}})
        return Reply(404, fault("PUGREST.NotFound"))

    def _row(self, cid, asked):
        """A property that was asked for may be missing."""
        row = self.compounds[cid]
        held = {"SMILES": row.smiles, "Title": row.title, "LiteratureCount": row.fame}
        return {"CID": cid} | {key: held[key] for key in asked if held.get(key)}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((time.monotonic(), self.path))
        form = parse_qs(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())
        reply = self.server.answer(unquote(self.path), form)
        if isinstance(reply, Trickle):
            self.trickle(reply.start)
            return
        status, body, headers, delay = reply
        time.sleep(delay)
        data = body.encode() if isinstance(body, str) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {**self.server.headers, **headers, "Content-Length": len(data)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def trickle(self, start):
        self.server.trickling.add(self)
        with suppress(OSError):
            self.wfile.write(start)
            for _ in range(6000):
                time.sleep(0.02)
                self.wfile.write(b" ")
        self.server.trickling.remove(self)

    do_POST = do_CONNECT = do_GET  # noqa: N815

    def log_message(self, *_):
        pass
