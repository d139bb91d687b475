"""Box."""

from service.api.routing import Routes

routes = Routes("Box")
