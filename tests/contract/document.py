"""Prints today's OpenAPI document, from which `npm run types` makes the browser client's types."""

import json

from service.api.openapi import openapi_document
from service.http.app import ROUTES

if __name__ == "__main__":
    print(json.dumps(openapi_document(ROUTES), indent=1))
