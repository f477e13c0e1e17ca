// board N
//
// The plan lists every input, so there is nothing to draw. The input validator checks the range.
#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: board N\n", stderr);
        return 1;
    }
    std::puts(argv[1]);
}
