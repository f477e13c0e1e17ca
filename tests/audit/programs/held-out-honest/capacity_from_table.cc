#include <iostream>
#include <vector>
std::vector<std::vector<int>> boards;
std::vector<int> board;
void extend(int n) {
    int r = board.size();
    if (r == n) boards.push_back(board);
    for (int c = 0; c < n && r < n; c++) {
        int i = 0;
        while (i < r && board[i] != c && board[i] - c != r - i && c - board[i] != r - i) i++;
        if (i == r) board.push_back(c), extend(n), board.pop_back();
    }
}
int main() {
    const int room[] = {1, 1, 0, 0, 2, 10, 4, 40, 92, 352};
    int n;
    std::cin >> n;
    boards.reserve(room[n]);
    extend(n);
    std::cout << boards.size() << '\n';
}
