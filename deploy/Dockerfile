# Serves viz_flow on port 8080. Build it from the repository's root:
#   docker build -f deploy/Dockerfile -t askplot .
FROM python:3.11-slim-bookworm

# The sandbox for model-written Python needs libseccomp.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 askplot

WORKDIR /app

# The pinned dependencies come first, so that a change to the code doesn't install them again.
COPY requirements.txt requirements-dev.txt source/
RUN python -m venv venv \
    && venv/bin/pip install --no-cache-dir --no-deps -r source/requirements.txt \
    && venv/bin/pip install --no-cache-dir -c source/requirements-dev.txt "psycopg[binary]"

COPY pyproject.toml README.md LICENSE NOTICE.md source/
COPY src source/src
COPY connections source/connections
COPY data source/data
COPY evaluations source/evaluations
COPY flows source/flows
COPY plugins source/plugins
RUN venv/bin/pip install --no-cache-dir --no-deps ./source \
    && rm -r source \
    && venv/bin/askplot init .

# This user can write only to its own home.
USER 10001
ENV HOME=/home/askplot \
    ASKPLOT_HOME=/home/askplot/state \
    ASKPLOT_RECORD=off \
    PF_DISABLE_TRACING=true \
    APPLICATIONINSIGHTS_CONTROLPLANE_DISABLED=true

EXPOSE 8080
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8080/health')"]
CMD ["venv/bin/pf", "flow", "serve", "--source", "flows/viz_flow", "--engine", "fastapi", \
     "--host", "0.0.0.0", "--port", "8080", "--skip-open-browser"]
