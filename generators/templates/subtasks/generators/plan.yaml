# After a change to the tests, run `judge generate` to pin them in hashes.sha256.
answers: accepted/running_total.cpp
tests:
  # A test belongs to the subtask whose folder is in its name. random.cpp SEED COUNT LOW HIGH
  secret/1-small/1-single: random.cpp single 1 1000 1000
  secret/1-small/2-mixed: random.cpp mixed 1000 -1000 1000
  secret/1-small/3-lowest: random.cpp lowest 1000 -1000 -1000
  secret/2-full/1-single: random.cpp single 1 -1000000000 1000000000
  secret/2-full/2-mixed: random.cpp mixed 1000 -1000000000 1000000000
  secret/2-full/3-highest: random.cpp highest 1000 1000000000 1000000000
  secret/2-full/4-lowest: random.cpp lowest 1000 -1000000000 -1000000000
# Small inputs for `judge stress` and `judge verify --mutants`.
stress:
  - random.cpp {seed} 3 -5 5
  - random.cpp {seed} 10 -1000000000 1000000000
