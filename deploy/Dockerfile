# From the top of the repository: docker build -f deploy/Dockerfile -t keelson .

FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo build --profile dist --locked && cp target/dist/keelson /keelson

FROM debian:bookworm-slim
# git fetches blueprints, tini reaps what git leaves behind, and curl is for the health check.
# Debian's archive drops a version once it is patched, so a pinned one would soon not install.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl git tini \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 keelson \
    && useradd --uid 10001 --gid 10001 --no-log-init --no-create-home --home-dir /tmp keelson
COPY --from=build /keelson /usr/local/bin/keelson
COPY LICENSE /usr/share/doc/keelson/
COPY examples /usr/share/doc/keelson/examples

LABEL org.opencontainers.image.title="Keelson" \
      org.opencontainers.image.description="A durable workflow engine and control plane" \
      org.opencontainers.image.licenses="Apache-2.0"
ENV KEELSON_LISTEN=0.0.0.0:7070 \
    KEELSON_METRICS_LISTEN=0.0.0.0:9464
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 7070 9464
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:9464/readyz"]
ENTRYPOINT ["tini", "--", "keelson"]
CMD ["serve"]
