problem_format_version: 2025-09
type: scoring
name: Sum
uuid: 00000000-0000-4000-8000-000000000000
limits:
  time_limit: 1  # in seconds; without it, `judge verify` infers one
  memory: 256  # in MiB
