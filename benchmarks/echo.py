"""The yardstick: a bare Flask JSON echo, under the same gunicorn workers as the referee."""

import sys

from flask import Flask, Response, jsonify, request

from service.http.gunicorn_server import Gunicorn, worker_options

app = Flask(__name__)


@app.post("/v1/verdicts")
def echo() -> Response:
    return jsonify(request.get_json())


if __name__ == "__main__":
    options = worker_options("127.0.0.1", int(sys.argv[1]), int(sys.argv[2]))
    Gunicorn(app, options, request_seconds=20).run()
