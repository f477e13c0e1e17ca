# Starts each Python submission, which becomes the module that is imported here, whatever its file is called.
from solution import total

input()
print(total([int(word) for word in input().split()]))
