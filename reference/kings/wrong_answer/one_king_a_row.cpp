// Mistake: moves on to the next row after each king, as if they were queens.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

int rows, columns, wanted;
std::vector<int> kings;  // Cells counted from 0.
std::vector<std::string> lines;

bool touch(int first, int second) {
    return std::abs(first / columns - second / columns) <= 1 &&
           std::abs(first % columns - second % columns) <= 1;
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
            place((cell / columns + 1) * columns);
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
