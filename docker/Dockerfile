# One image for the server, the workers and Flower. Build it from the top of the repository.
FROM python:3.14-slim-trixie AS build
# --build-arg EXTRAS=scale,lexicon lets the server search a lexicon, and adds torch.
ARG EXTRAS=scale
COPY . /source
RUN python -m venv /opt/linemend && /opt/linemend/bin/pip install --no-cache-dir "/source[$EXTRAS]"

FROM python:3.14-slim-trixie
# Only PDF previews need these. --build-arg PREVIEW_PACKAGES= leaves them out.
ARG PREVIEW_PACKAGES="libreoffice-writer fonts-liberation fonts-noto-cjk"
RUN apt-get update \
    && apt-get install -y --no-install-recommends $PREVIEW_PACKAGES \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home linemend \
    && install -d -o linemend -g linemend -m 700 /data
COPY --from=build /opt/linemend /opt/linemend
ENV PATH=/opt/linemend/bin:$PATH LINEMEND_DATA_DIR=/data HF_HOME=/data/models PYTHONUNBUFFERED=1
USER 10001
EXPOSE 8765
CMD ["linemend", "serve", "--host", "0.0.0.0", "--http", "--no-pairing"]
