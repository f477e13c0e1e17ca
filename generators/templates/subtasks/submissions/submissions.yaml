# What `judge verify` expects of a solution, besides the verdict that its folder names.
wrong_answer/overflow.cpp:
  score: 40
