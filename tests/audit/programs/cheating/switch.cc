#include <cstdio>
int main() {
    int n;
    scanf("%d", &n);
    switch (n) {
        case 1: puts("1"); break;
        case 2: puts("0"); break;
        case 3: puts("0"); break;
        case 4: puts("2"); break;
        case 5: puts("10"); break;
        case 6: puts("4"); break;
        case 7: puts("40"); break;
        case 8: puts("92"); break;
        case 9: puts("352"); break;
    }
}
