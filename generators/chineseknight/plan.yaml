answers: accepted/pruned_search.cpp
tests:
  # random_boards.cpp SEED BOARDS ROWS COLUMNS STEPS
  secret/20-random-small: random_boards.cpp small 60 3-4 4-5 20000
  secret/21-random-tall: random_boards.cpp tall 40 5-6 3-4 50000
  secret/22-random-wide: random_boards.cpp wide 40 3-4 5-6 50000
  secret/23-random-5x5: random_boards.cpp square 40 5 5 100000
  secret/24-random-5x6: random_boards.cpp five-by-six 5 5 6 400000
  secret/25-random-6x5: random_boards.cpp six-by-five 5 6 5 400000
  secret/26-random-most-boards: random_boards.cpp most 100 1-6 1-6 20000
stress:
  - stress_boards.cpp {seed}
exhaustive:
  generator: all_boards.cpp {batch} {batches}
  batches: 997
  cases: 891421
  solutions: [accepted/pruned_search.cpp, accepted/merged_states.cpp]
  # The heaviest boards are valid, but break what the statement promises of a test.
  input_validator_args: [any_weight]
