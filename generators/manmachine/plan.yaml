answers: accepted/bit_masks.cpp
tests:
  # With the samples and the written-out tests, these are all nine inputs.
  secret/n5: board.cpp 5
  secret/n6: board.cpp 6
  secret/n7: board.cpp 7
stress:
  - any_board.cpp seed {seed}
exhaustive:
  generator: any_board.cpp number {batch}
  batches: 9
  cases: 9
