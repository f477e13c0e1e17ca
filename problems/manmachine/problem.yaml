problem_format_version: 2025-09
name: The Man Machine
uuid: 9c94def2-1e68-402f-a6d7-da07c6357c29
source: Codeforces, "107. The Man Machine" (CF10269107)
keywords: [backtracking, counting]
limits:
  time_limit: 5
  memory: 256
