# After a change to the tests, run `judge generate` to pin them in hashes.sha256.
# The interactor needs no answers, so the plan names no solution.
tests:
  # game.cpp SEED N LOW HIGH
  secret/1-single: game.cpp any 1 1 1
  secret/2-lowest: game.cpp any 1000 1 1
  secret/3-highest: game.cpp any 1000 1000 1000
  secret/4-random: game.cpp random 1000 1 1000
