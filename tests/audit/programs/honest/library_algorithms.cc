#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<int> rows(n), q(n), sums(n), gaps(n);
    iota(rows.begin(), rows.end(), 0);
    q = rows;
    auto distinct = [](vector<int>& v) { sort(v.begin(), v.end()); return adjacent_find(v.begin(), v.end()) == v.end(); };
    int total = 0;
    do {
        transform(q.begin(), q.end(), rows.begin(), sums.begin(), plus<int>());
        transform(q.begin(), q.end(), rows.begin(), gaps.begin(), minus<int>());
        total += distinct(sums) && distinct(gaps);
    } while (next_permutation(q.begin(), q.end()));
    cout << total << "\n";
}
