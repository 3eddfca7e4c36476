problem_format_version: 2025-09
type: interactive
name: Hidden King
uuid: da240bd8-3bdf-4ebc-86c6-afeb61273149
credits: Fogboard
source: After Codeforces 1557E, Assiut Chess
license: permission
rights_owner: Fogboard
limits:
  time_limit: 2.0
  memory: 256
