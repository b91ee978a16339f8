FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 GENUI_DATA_DIR=/data
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --create-home studio \
    && install --directory --owner studio /data

USER studio
WORKDIR /home/studio
EXPOSE 8000
CMD ["genui-studio", "serve", "--host", "0.0.0.0"]
