"""The requests and answers that the Python API and the HTTP API share."""
