"""A stand-in for PubChem on loopback."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

MEASURED = {"TOCHeading": "Melting Point", "Information": [{"Value": {"Number": [12]}}]}


class MockPubChem(ThreadingHTTPServer):
    """`compounds` maps a CID to (Hill formula, SMILES, title, articles, whether measured)."""

    def __init__(self, compounds):
        super().__init__(("127.0.0.1", 0), Handler)
        self.compounds, self.seen, self.trouble = compounds, [], {}
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, path, form):
        for part, (status, body, delay) in self.trouble.items():
            if part in path:
                time.sleep(delay)
                return status, body
        if found := re.search(r"fastformula/(\w+)/cids/JSON", path):
            cids = [cid for cid, row in self.compounds.items() if row[0] == found[1]]
            return (
                (200, {"IdentifierList": {"CID": cids}})
                if cids
                else (404, fault("PUGREST.NotFound"))
            )
        if found := re.search(r"pug_view/data/compound/(\d+)/", path):
            if self.compounds[int(found[1])][4]:
                return 200, {
                    "Record": {"Section": [{"TOCHeading": "Properties", "Section": [MEASURED]}]}
                }
            return 404, fault("PUGVIEW.NotFound")
        rows = ((int(cid), *self.compounds[int(cid)][1:4]) for cid in form["cid"][0].split(","))
        keys = ("CID", "SMILES", "Title", "LiteratureCount")
        return 200, {
            "PropertyTable": {"Properties": [dict(zip(keys, row, strict=True)) for row in rows]}
        }


def fault(code):
    return {"Fault": {"Code": code, "Message": "…"}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((time.monotonic(), self.path))
        form = parse_qs(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())
        status, body = self.server.answer(self.path, form)
        data = body.encode() if isinstance(body, str) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass
