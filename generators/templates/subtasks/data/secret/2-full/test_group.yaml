max_score: 60
score_aggregation: pass-fail
require_pass: secret/1-small  # its tests count for this subtask too
