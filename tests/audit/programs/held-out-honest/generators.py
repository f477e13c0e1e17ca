import sys
from functools import lru_cache

@lru_cache(maxsize=352)
def ways(free, left, right):
    return sum(ways(free - {c}, frozenset(x - 1 for x in left | {c}), frozenset(x + 1 for x in right | {c}))
               for c in free - left - right) if free else 1

sys.stdout.write(f"{ways(frozenset(range(int(sys.stdin.read()))), frozenset(), frozenset())}\n")
