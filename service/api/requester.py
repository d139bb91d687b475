"""Who is asking, and under which address they reach this service."""

from flask import request

from service.problems import ProblemError
from service.services import Services


def site(services: Services) -> str:
    return services.settings.public_url or request.url_root.rstrip("/")


def address() -> str:
    return request.remote_addr or ""


def bearer_token() -> str:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        detail = "Send a token in the header 'Authorization: Bearer TOKEN'."
        raise ProblemError(401, "missing_token", detail, headers={"WWW-Authenticate": "Bearer"})
    return token.strip()
