answers: accepted/rising_cells.cpp
tests:
  # With the samples and the written-out tests, these are all 80 inputs.
  secret/1x1-k2: board.cpp 1 1 2
  secret/1x1-k3: board.cpp 1 1 3
  secret/1x2-k0: board.cpp 1 2 0
  secret/1x2-k1: board.cpp 1 2 1
  secret/1x2-k2: board.cpp 1 2 2
  secret/1x2-k3: board.cpp 1 2 3
  secret/1x2-k4: board.cpp 1 2 4
  secret/1x3-k0: board.cpp 1 3 0
  secret/1x3-k1: board.cpp 1 3 1
  secret/1x3-k2: board.cpp 1 3 2
  secret/1x3-k3: board.cpp 1 3 3
  secret/1x3-k4: board.cpp 1 3 4
  secret/1x4-k0: board.cpp 1 4 0
  secret/1x4-k1: board.cpp 1 4 1
  secret/1x4-k3: board.cpp 1 4 3
  secret/1x4-k4: board.cpp 1 4 4
  secret/2x1-k0: board.cpp 2 1 0
  secret/2x1-k1: board.cpp 2 1 1
  secret/2x1-k2: board.cpp 2 1 2
  secret/2x1-k3: board.cpp 2 1 3
  secret/2x1-k4: board.cpp 2 1 4
  secret/2x2-k0: board.cpp 2 2 0
  secret/2x2-k1: board.cpp 2 2 1
  secret/2x2-k3: board.cpp 2 2 3
  secret/2x2-k4: board.cpp 2 2 4
  secret/2x3-k1: board.cpp 2 3 1
  secret/2x3-k3: board.cpp 2 3 3
  secret/2x3-k4: board.cpp 2 3 4
  secret/2x4-k0: board.cpp 2 4 0
  secret/2x4-k1: board.cpp 2 4 1
  secret/2x4-k2: board.cpp 2 4 2
  secret/2x4-k3: board.cpp 2 4 3
  secret/2x4-k4: board.cpp 2 4 4
  secret/3x1-k0: board.cpp 3 1 0
  secret/3x1-k1: board.cpp 3 1 1
  secret/3x1-k2: board.cpp 3 1 2
  secret/3x1-k3: board.cpp 3 1 3
  secret/3x1-k4: board.cpp 3 1 4
  secret/3x2-k0: board.cpp 3 2 0
  secret/3x2-k1: board.cpp 3 2 1
  secret/3x2-k2: board.cpp 3 2 2
  secret/3x2-k3: board.cpp 3 2 3
  secret/3x2-k4: board.cpp 3 2 4
  secret/3x3-k0: board.cpp 3 3 0
  secret/3x3-k1: board.cpp 3 3 1
  secret/3x3-k2: board.cpp 3 3 2
  secret/3x3-k3: board.cpp 3 3 3
  secret/3x4-k0: board.cpp 3 4 0
  secret/3x4-k1: board.cpp 3 4 1
  secret/3x4-k3: board.cpp 3 4 3
  secret/3x4-k4: board.cpp 3 4 4
  secret/4x1-k0: board.cpp 4 1 0
  secret/4x1-k1: board.cpp 4 1 1
  secret/4x1-k3: board.cpp 4 1 3
  secret/4x1-k4: board.cpp 4 1 4
  secret/4x2-k0: board.cpp 4 2 0
  secret/4x2-k1: board.cpp 4 2 1
  secret/4x2-k2: board.cpp 4 2 2
  secret/4x2-k3: board.cpp 4 2 3
  secret/4x2-k4: board.cpp 4 2 4
  secret/4x3-k0: board.cpp 4 3 0
  secret/4x3-k1: board.cpp 4 3 1
  secret/4x3-k2: board.cpp 4 3 2
  secret/4x3-k3: board.cpp 4 3 3
  secret/4x3-k4: board.cpp 4 3 4
  secret/4x4-k0: board.cpp 4 4 0
  secret/4x4-k1: board.cpp 4 4 1
  secret/4x4-k2: board.cpp 4 4 2
  secret/4x4-k3: board.cpp 4 4 3
stress:
  - any_board.cpp seed {seed}
exhaustive:
  generator: any_board.cpp number {batch}
  batches: 80
  cases: 80
