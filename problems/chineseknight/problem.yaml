problem_format_version: 2025-09
name: Chinese Knight
uuid: 2e2bd2bf-fcae-43b9-bedc-6e3f30c72009
source:
  - 6th Jilin Province Collegiate Programming Contest (2012), problem B
  - JOJ 2771
keywords: [backtracking, counting]
limits:
  time_limit: 5
  memory: 256
