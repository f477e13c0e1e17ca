import threading
def go(full, cols, left, right):
    if cols == full:
        return 1
    bits = (1 << c for c in range(full.bit_length()))
    return sum(go(full, cols | b, (left | b) << 1, (right | b) >> 1) for b in bits if not (cols | left | right) & b)

n = int(input())
threading.Thread(target=lambda: print(go((1 << n) - 1, 0, 0, 0))).start()
