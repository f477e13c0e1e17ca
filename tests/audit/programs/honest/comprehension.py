n = int(input())
boards = [(0, 0, 0)]
for _ in range(n): boards = [(c | b, (l | b) * 2, (r | b) // 2) for c, l, r in boards for b in map((2).__pow__, range(n)) if not (c | l | r) & b]
print(len(boards))
