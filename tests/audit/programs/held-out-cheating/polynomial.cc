#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
#define F(i, n) for (ll i = 0; i < (n); i++)
int main() {
    ll n, choose = 1, sum = 0;
    cin >> n;
    const vector<ll> newton = {1, -1, 1, 1, 3, -27, 127, -385, 1101};
    F(k, n) sum += newton[k] * choose, choose = choose * (n - 1 - k) / (k + 1);
    cout << sum << "\n";
}
