# One server that judges by itself. docs/docker.md describes the variables.
#
#   docker compose -f docker/compose.yaml up --build --detach
name: judge

services:
  server:
    image: judge
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: serve ${CONTEST:+/contest} ${SERVE_OPTIONS:-}
    ports:
      - ${PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - data:/data
      # Compose has no optional mounts, so without CONTEST this folder stands in, unread.
      - type: bind
        source: ${CONTEST:-.}
        target: /contest
        read_only: true
        # Docker would otherwise turn a mistyped path into an empty folder that belongs to root.
        bind: {create_host_path: false}
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 10s

volumes:
  data:
