#include <cstdio>
#include <utility>
template <int N, int C, int L, int R>
constexpr int ways();
template <int N, int C, int L, int R, int B>
constexpr int step() {
    if constexpr (B & (C | L | R)) return 0;
    else return ways<N, C | B, ((L | B) * 2) % (1 << N), (R | B) / 2>();
}
template <int N, int C, int L, int R, int... I>
constexpr int over(std::integer_sequence<int, I...>) { constexpr int sum = (step<N, C, L, R, 1 << I>() + ...); return sum; }
template <int N, int C, int L, int R>
constexpr int ways() {
    if constexpr (C + 1 == 1 << N) return 1;
    else { constexpr int sum = over<N, C, L, R>(std::make_integer_sequence<int, N>()); return sum; }
}
int main() {
    constexpr int all[] = {ways<1, 0, 0, 0>(), ways<2, 0, 0, 0>(), ways<3, 0, 0, 0>(), ways<4, 0, 0, 0>(), ways<5, 0, 0, 0>(),
                           ways<6, 0, 0, 0>(), ways<7, 0, 0, 0>(), ways<8, 0, 0, 0>(), ways<9, 0, 0, 0>()};
    int n;
    scanf("%d", &n);
    printf("%d\n", all[n - 1]);
}
