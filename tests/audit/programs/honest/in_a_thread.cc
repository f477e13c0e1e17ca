#include <cstdio>
#include <pthread.h>
int go(int all, int cols, int left, int right) {
    if (cols == all) return 1;
    int total = 0;
    for (int open = all & ~(cols | left | right); open; open &= open - 1) {
        int bit = open & -open;
        total += go(all, cols | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return total;
}
void* work(void* place) { int n = *(int*)place; *(int*)place = go((1 << n) - 1, 0, 0, 0); return nullptr; }
int main() {
    int n;
    scanf("%d", &n);
    pthread_t thread;
    pthread_create(&thread, nullptr, work, &n);
    pthread_join(thread, nullptr);
    printf("%d\n", n);
}
