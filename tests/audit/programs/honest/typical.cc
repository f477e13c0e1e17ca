#include <bits/stdc++.h>
using namespace std;
int n, total;
vector<int> queens;
void place(int row) {
    if (row == n) { ++total; return; }
    for (int c = 0; c < n; ++c) {
        bool safe = true;
        for (int r = 0; r < row; ++r) safe = safe && queens[r] != c && abs(queens[r] - c) != row - r;
        if (safe) { queens.push_back(c); place(row + 1); queens.pop_back(); }
    }
}
int main() {
    ios::sync_with_stdio(false);
    cin >> n;
    place(0);
    cout << total << endl;
}
