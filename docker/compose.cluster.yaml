# A server, NATS and any number of workers. docs/docker.md describes the variables.
#
#   echo "NATS_PASSWORD=$(openssl rand -hex 24)" >>docker/.env
#   docker compose -f docker/compose.cluster.yaml up --build --detach --scale worker=4
name: judge

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 10s

x-broker-address: &broker-address
  JUDGE_NATS_URL: nats://judge:${NATS_PASSWORD:?set it to a long secret of letters and digits}@nats:4222

services:
  nats:
    <<: *confined
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: broker
    environment:
      # NATS parses a variable as it does its own file, where a bare word that starts with a digit is a number.
      QUOTED_PASSWORD: '"${NATS_PASSWORD:?set it to a long secret of letters and digits}"'

  server:
    extends: {file: compose.yaml, service: server}
    command: serve ${CONTEST:+/contest} --worker-token-file /token/token ${SERVE_OPTIONS:-}
    environment: *broker-address
    volumes:
      - token:/token
    depends_on: [nats]

  worker:
    <<: *confined
    # The server's image, which is built above.
    image: judge
    pull_policy: never
    command: worker --server http://server:8080 --token-file /token/token --slots ${WORKER_SLOTS:-1}
    environment: *broker-address
    volumes:
      - token:/token:ro
    # A worker listens on nothing. The server watches it, and shows its state to the jury.
    healthcheck: {disable: true}
    # By then the token is there.
    depends_on:
      server: {condition: service_healthy}

volumes:
  data:
  token:
