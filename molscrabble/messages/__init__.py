"""One model for each request and answer. Python users get these, and the routes send them."""
