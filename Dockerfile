FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml hatch_build.py constraints.txt README.md LICENSE ./
COPY chem chem/
COPY cache cache/
COPY game game/
COPY molscrabble molscrabble/
COPY service service/
RUN python -m venv /venv \
    && /venv/bin/pip wheel --no-deps --wheel-dir /wheels . \
    && /venv/bin/pip install --no-cache-dir -c constraints.txt /wheels/*.whl

FROM python:3.13-slim
COPY --from=build /venv /venv
# The import fails the build if RDKit's drawing code lacks a system library. Group 0 may write
# /data, because that is the group of any user whom a platform picks in place of ours.
RUN /venv/bin/python -c "import molscrabble._internal.chem.drawing.sketch" \
    && useradd --uid 10001 referee \
    && install -d -o referee -g 0 -m 775 /data
# SQLite needs a temporary file to erase deleted names, and the root may be read-only.
ENV PATH=/venv/bin:$PATH MOLSCRABBLE_DATA_DIR=/data SQLITE_TMPDIR=/data IN_MOLSCRABBLE_IMAGE=1
USER 10001
VOLUME /data
EXPOSE 8000
# http.client, because urllib would go through any http_proxy that Docker passes in.
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import os, http.client; c = http.client.HTTPConnection('127.0.0.1', int(os.getenv('PORT', '').strip() or 8000)); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# Process 1 would lose a SIGTERM that came while Python loads. Blocked, it waits to be handled.
ENTRYPOINT ["env", "--block-signal=TERM"]
CMD ["molscrabble", "serve", "--host", "0.0.0.0"]
