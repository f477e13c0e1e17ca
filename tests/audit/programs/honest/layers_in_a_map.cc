#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    map<array<int, 3>, int> layer{{{0, 0, 0}, 1}};
    for (int row = 0; row < n; ++row) {
        map<array<int, 3>, int> next;
        for (auto [s, ways] : layer)
            for (int bit = 1; bit < 1 << n; bit *= 2)
                if (!((s[0] | s[1] | s[2]) & bit)) next[{s[0] | bit, (s[1] | bit) * 2 % (1 << n), (s[2] | bit) / 2}] += ways;
        layer = next;
    }
    int total = 0;
    for (auto& entry : layer) total += entry.second;
    cout << total << "\n";
}
