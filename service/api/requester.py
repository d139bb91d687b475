"""Reads who sent the current request, and the address at which they reach this service."""

from flask import request

from service.problems import ProblemError
from service.services import Services


def site(services: Services) -> str:
    """Returns the start of links to this service, with no slash at the end."""
    return services.settings.public_url or request.url_root.rstrip("/")


def address() -> str:
    """Returns the client's IP address."""
    return request.remote_addr or ""


def bearer_token() -> str:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        detail = "Send a token in the header 'Authorization: Bearer TOKEN'."
        raise ProblemError(401, "missing_token", detail, headers={"WWW-Authenticate": "Bearer"})
    return token.strip()
