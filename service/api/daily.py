"""Daily."""

from service.api.routing import Routes

routes = Routes("Daily")
