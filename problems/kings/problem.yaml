problem_format_version: 2025-09
name: Kings That Do Not Touch
uuid: abccf338-7de9-4493-802c-33de29911d0d
source: Problem 1178
keywords: [backtracking, enumeration]
limits:
  time_limit: 1
  memory: 256
