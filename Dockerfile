FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1

# The CPU build of torch goes in first: the default one brings gigabytes of GPU libraries.
COPY constraints.txt /src/
RUN pip install --constraint /src/constraints.txt --no-deps --index-url https://download.pytorch.org/whl/cpu torch

COPY pyproject.toml README.md /src/
COPY engine /src/engine
COPY providers /src/providers
COPY bot /src/bot
RUN pip install --constraint /src/constraints.txt '/src[train]' \
    && useradd --system --create-home --home-dir /data matinee \
    && chmod 700 /data

USER matinee
WORKDIR /data
ENV MATINEE_HOME=/data
VOLUME /data

HEALTHCHECK --start-period=2m CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f\"http://127.0.0.1:{os.getenv('MATINEE_METRICS_PORT') or 9464}/healthz\", timeout=10)"]
ENTRYPOINT ["matinee"]
CMD ["run"]
