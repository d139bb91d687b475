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
# The import fails the build if RDKit's drawing code lacks a system library.
RUN /venv/bin/python -c "import molscrabble._internal.chem.drawing.sketch" \
    && useradd --uid 10001 referee \
    && install -d -o referee /data
ENV PATH=/venv/bin:$PATH MOLSCRABBLE_DATA_DIR=/data
USER referee
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["molscrabble", "serve", "--host", "0.0.0.0"]
