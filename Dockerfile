FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 GENUI_DATA_DIR=/data
# Workers check views in Chromium. Tini reaps its processes, which outlive their parents for a moment.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium-headless-shell fonts-dejavu-core tini \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --create-home studio \
    && install --directory --owner studio /data

USER studio
WORKDIR /home/studio
EXPOSE 8000
ENTRYPOINT ["tini", "-s", "--"]
CMD ["genui-studio", "serve", "--host", "0.0.0.0"]
