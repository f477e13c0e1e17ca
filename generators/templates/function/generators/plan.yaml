# After a change to the tests, run `judge generate` to pin them in hashes.sha256.
answers: accepted/running_total.cpp
tests:
  # random.cpp SEED COUNT LOW HIGH
  secret/1-single: random.cpp single 1 -100 100
  secret/2-mixed: random.cpp mixed 100 -1000 1000
  secret/3-high: random.cpp high 1000 999999990 1000000000
  secret/4-low: random.cpp low 1000 -1000000000 -999999990
# Small inputs for `judge stress` and `judge verify --mutants`.
stress:
  - random.cpp {seed} 3 -5 5
  - random.cpp {seed} 10 -1000000000 1000000000
