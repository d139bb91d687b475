"""The OpenAPI document that clients rely on. To renew it: python -m tests.contract.snapshot"""

import json
from pathlib import Path

from service.app import ROUTES
from service.openapi import openapi_document

SNAPSHOT = Path(__file__).with_name("openapi.json")

if __name__ == "__main__":
    text = json.dumps(openapi_document(ROUTES), indent=1, ensure_ascii=False)
    SNAPSHOT.write_text(f"{text}\n", "utf-8", newline="\n")
