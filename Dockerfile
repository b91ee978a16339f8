FROM python:3.13-slim AS build

RUN python -m venv /opt/genui
COPY . /source
RUN /opt/genui/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source


FROM python:3.13-slim

# Workers check views in Chromium. Tini reaps its processes, which outlive their parents for a moment.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium-headless-shell fonts-dejavu-core tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 studio \
    && install --directory --owner studio --mode 700 /data
COPY --from=build /opt/genui /opt/genui
ENV PATH=/opt/genui/bin:$PATH PYTHONUNBUFFERED=1 GENUI_DATA_DIR=/data
# Otherwise glibc gives each thread its own heap, whose free memory no other thread can use.
ENV MALLOC_ARENA_MAX=1

# A numeric id lets Kubernetes verify that the user is not root.
USER 10001
WORKDIR /home/studio
EXPOSE 8000
ENTRYPOINT ["tini", "-s", "--"]
CMD ["genui-studio", "serve", "--host", "0.0.0.0"]
