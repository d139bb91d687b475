"""The yardstick: a bare Flask JSON echo, under the same gunicorn workers as the referee."""

import sys

from flask import Flask, Response, jsonify, request

from service.http.gunicorn_server import Gunicorn

app = Flask(__name__)


@app.post("/v1/verdicts")
def echo() -> Response:
    return jsonify(request.get_json())


if __name__ == "__main__":
    Gunicorn(app, 20, bind=f"127.0.0.1:{sys.argv[1]}", workers=int(sys.argv[2])).run()
