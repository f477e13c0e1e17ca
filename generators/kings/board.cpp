// board ROWS COLUMNS KINGS
//
// The plan lists every input, so there is nothing to draw. The input validator checks the ranges.
#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 4) {
        std::fputs("usage: board ROWS COLUMNS KINGS\n", stderr);
        return 1;
    }
    std::printf("%s %s %s\n", argv[1], argv[2], argv[3]);
}
