# Copy .env.example to .env and fill it in, then: docker compose up --detach --scale worker=4

x-linemend: &linemend
  image: linemend
  pull_policy: never # The server's entry builds it.
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    redis:
      condition: service_healthy

x-broker: &broker
  LINEMEND_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in docker/.env}@redis:6379/0

x-settings: &settings
  <<: *broker
  LINEMEND_DATA_DIR: /data
  LINEMEND_DATABASE_URL: ${LINEMEND_DATABASE_URL:-}
  LINEMEND_STORAGE_URL: ${LINEMEND_STORAGE_URL:-}
  LINEMEND_UPLOAD_MB: ${LINEMEND_UPLOAD_MB:-}
  LINEMEND_QUEUED_JOBS: ${LINEMEND_QUEUED_JOBS:-}
  LINEMEND_RETENTION_HOURS: ${LINEMEND_RETENTION_HOURS:-}
  LINEMEND_DEADLINE_SECONDS: ${LINEMEND_DEADLINE_SECONDS:-}
  LINEMEND_JOB_MEMORY_MB: ${LINEMEND_JOB_MEMORY_MB:-}
  # With no value, a variable is passed on only if it is set.
  AWS_ACCESS_KEY_ID:
  AWS_SECRET_ACCESS_KEY:
  AWS_DEFAULT_REGION:
  AWS_ENDPOINT_URL:

x-often: &often
  interval: 15s
  timeout: 15s
  retries: 4
  start_period: 30s

services:
  proxy:
    image: caddy:2
    command: [caddy, run, --config, /etc/caddy/Caddyfile, --adapter, caddyfile]
    restart: unless-stopped
    environment:
      LINEMEND_HOST: ${LINEMEND_HOST:-localhost}
      LINEMEND_TLS: ${LINEMEND_TLS:-internal}
    ports: ["${LINEMEND_PUBLISH_ON:-127.0.0.1}:443:8443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./certificates:/certificates:ro
      - proxy:/data
    networks: [front]
    depends_on:
      server:
        condition: service_healthy
    healthcheck:
      <<: *often
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8080/"]

  server:
    <<: *linemend
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        EXTRAS: ${LINEMEND_EXTRAS:-scale}
    command: [linemend, serve, --host, 0.0.0.0, --port, "8765", --http, --no-pairing,
              --public-url, "https://${LINEMEND_HOST:-localhost}"]
    environment:
      <<: *settings
      LINEMEND_LEXICON: ${LINEMEND_LEXICON:-}
    volumes: ["data:/data", "./lexicon:/lexicon:ro"]
    networks: [front, back]
    healthcheck:
      <<: *often
      start_period: 5m # With a lexicon, the first start downloads its model.
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8765/readyz')"]

  worker:
    <<: *linemend
    command: [linemend, worker, --concurrency, "1"]
    environment: *settings
    volumes: ["data:/data"]
    networks: [back]
    stop_grace_period: 1m
    healthcheck:
      <<: *often
      interval: 60s
      test: [CMD, linemend, worker, --check]

  flower:
    <<: *linemend
    command: [linemend, flower, --host, 0.0.0.0, --port, "5555"]
    environment:
      <<: *broker
      LINEMEND_FLOWER_PASSWORD: ${LINEMEND_FLOWER_PASSWORD:?set it in docker/.env}
    ports: ["127.0.0.1:5555:5555"]
    networks: [back]
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:5555/healthcheck')"]

  redis:
    image: redis:7
    command: [redis-server, --bind, 0.0.0.0, --port, "6379", --dir, /data, --appendonly, "yes",
              --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD:?set it in docker/.env}"]
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in docker/.env}
    volumes: ["redis:/data"]
    networks: [back]
    healthcheck:
      <<: *often
      interval: 5s
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]

networks:
  front:
  back:

volumes:
  data:
  proxy:
  redis:
