max_score: 40
score_aggregation: pass-fail  # all the points or none; with "sum", each test gives its share
input_validator_args: ["1000"]  # the largest size of a number here
