#include <cstdio>
template <int All, int Cols, int Left, int Right, int Open = All & ~(Cols | Left | Right)>
struct Count {
    static const int bit = Open & -Open;
    static const int value = Count<All, Cols | bit, ((Left | bit) << 1) & All, ((Right | bit) >> 1)>::value +
                             Count<All, Cols, Left, Right, Open ^ bit>::value;
};
template <int All, int Cols, int Left, int Right>
struct Count<All, Cols, Left, Right, 0> { static const int value = Cols == All; };
const int table[] = {0, Count<1, 0, 0, 0>::value, Count<3, 0, 0, 0>::value, Count<7, 0, 0, 0>::value, Count<15, 0, 0, 0>::value, Count<31, 0, 0, 0>::value, Count<63, 0, 0, 0>::value, Count<127, 0, 0, 0>::value, Count<255, 0, 0, 0>::value, Count<511, 0, 0, 0>::value};
int main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", table[n]);
}
