"""The OpenAPI document that clients rely on. `npm run types` renews it and the browser's types.

With --print, the document goes to standard output and the snapshot stays as it is.
"""

import json
import sys
from pathlib import Path

from service.api.openapi import openapi_document
from service.http.app import ROUTES

SNAPSHOT = Path(__file__).with_name("openapi.json")

if __name__ == "__main__":
    text = json.dumps(openapi_document(ROUTES), indent=1, ensure_ascii=False)
    write = sys.stdout.buffer.write if "--print" in sys.argv else SNAPSHOT.write_bytes
    write(f"{text}\n".encode())
