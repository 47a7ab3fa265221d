FROM python:3.11-slim

RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system bluffhouse \
    && install --directory --owner bluffhouse --mode 700 /data

USER bluffhouse
ENV BLUFFHOUSE_DATA=/data
