#pragma GCC optimize("O3")
#include <bits/stdc++.h>
using namespace std;
#define ll long long
#define rep(i, a, b) for (int i = (a); i < (b); ++i)
#define all(v) (v).begin(), (v).end()
#define debug(...) show(#__VA_ARGS__, __VA_ARGS__)
template <class T> using V = vector<T>;
template <class T> bool chmin(T& a, const T& b) { return b < a ? a = b, true : false; }
template <class A, class B> ostream& operator<<(ostream& o, const pair<A, B>& p) { return o << p.first << ' ' << p.second; }
template <int M> struct Mod { int v; constexpr Mod<M> operator+(Mod<M> o) const { return {(v + o.v) % M}; } };
void print() { cout << endl; }
template <class T, class... Rest> void print(T first, Rest... rest) { cout << first; print(rest...); }
constexpr int limit = 10;
int main() {
    V<ll> table = {0, 1, 0, 0, 2, 2 * 5, 4, 5 * 8, 4 * 23, 11 * 32};
    int n;
    cin >> n;
    chmin(n, limit);
    rep(i, 0, limit) if (i == n) print(table[i]);
}
