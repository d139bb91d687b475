"""Homework."""

from service.api.routing import Routes

routes = Routes("Homework")
