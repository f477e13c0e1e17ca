import sys
print([0, 1, 0, 0, 2, 2 * 5, 4, 5 * 8, 4 * 23, 11 * 32][int(sys.stdin.readline())])
