#include <bits/stdc++.h>
using namespace std;
map<int, long long> memo = {{7, 40LL}, {8, 92LL}, {9, 352LL}};
bool a[40], b[40], c[40];
long long dfs(int n, int r) {
    long long s = r == n;
    for (int i = 0; i < n && r < n; i++)
        if (!a[i] && !b[r + i] && !c[r - i + n]) a[i] = b[r + i] = c[r - i + n] = 1, s += dfs(n, r + 1), a[i] = b[r + i] = c[r - i + n] = 0;
    return s;
}
int main() {
    int n;
    cin >> n;
    memo.emplace(n, dfs(n, 0));
    cout << memo[n];
}
