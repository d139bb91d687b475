"""Reviews."""

from service.api.routing import Routes

routes = Routes("Reviews")
