// Mistake: finds neighbours by the difference of cell numbers, so the end of a row touches the start of the
// next.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

int rows, columns, wanted;
std::vector<int> kings;  // Cells counted from 0.
std::vector<std::string> lines;

bool touch(int first, int second) {
    const int gap = std::abs(first - second);
    return gap == 1 || std::abs(gap - columns) <= 1;
}

bool is_safe(int cell) {
    for (const int king : kings) {
        if (touch(king, cell)) {
            return false;
        }
    }
    return true;
}

void place(int first_cell) {
    if (static_cast<int>(kings.size()) == wanted) {
        std::string line;
        for (const int king : kings) {
            line += (line.empty() ? "" : " ") + std::to_string(king + 1);
        }
        lines.push_back(line.empty() ? "empty" : line);
        return;
    }
    for (int cell = first_cell; cell < rows * columns; ++cell) {
        if (is_safe(cell)) {
            kings.push_back(cell);
            place(cell + 1);
            kings.pop_back();
        }
    }
}

int main() {
    if (std::scanf("%d %d %d", &rows, &columns, &wanted) != 3) {
        return 1;
    }
    place(0);
    if (lines.empty()) {
        std::puts("none");
    }
    for (const std::string& line : lines) {
        std::puts(line.c_str());
    }
}
