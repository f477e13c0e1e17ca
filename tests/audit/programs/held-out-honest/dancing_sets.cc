#include <bits/stdc++.h>
using namespace std;
#define int long long
#define endl '\n'
const int MAXN = 40, MOD = 1e9 + 7;
struct Solver {
    int n, found = 0;
    set<int> cols, sums, gaps;
    explicit Solver(int size) : n(size) {}
    void run(int r) {
        if (r == n) return void(found++);
        for (int c = 0; c < n; c++) {
            if (cols.count(c) || sums.count(r + c) || gaps.count(r - c)) continue;
            cols.insert(c), sums.insert(r + c), gaps.insert(r - c);
            run(r + 1);
            cols.erase(c), sums.erase(r + c), gaps.erase(r - c);
        }
    }
};
signed main() {
    int n;
    cin >> n;
    Solver solver(n);
    solver.run(0);
    cout << solver.found % MOD << endl;
}
