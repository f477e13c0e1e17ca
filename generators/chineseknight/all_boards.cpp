// all_boards BATCH BATCHES
//
// Deals all valid boards into BATCHES batches like cards, so that each is a fair sample, and prints the one
// numbered BATCH, counted from 0. The number of its boards goes to stderr.
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "board.hpp"

namespace {

using chineseknight::Board;
using chineseknight::Cell;

struct Dealer {
    int batch;
    int batches;
    int dealt = 0;
    int printed = 0;

    // Deals every board that adds obstacles from `cells[first]` on.
    void extend(Board& board, const std::vector<Cell>& cells, std::size_t first) {
        for (std::size_t next = first; next < cells.size(); ++next) {
            board.obstacles.push_back(cells[next]);
            if (dealt++ % batches == batch) {
                print(board);
                ++printed;
            }
            if (board.obstacles.size() < chineseknight::max_obstacles) {
                extend(board, cells, next + 1);
            }
            board.obstacles.pop_back();
        }
    }
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3 || std::atoi(argv[2]) < 1) {
        std::fputs("usage: all_boards BATCH BATCHES\n", stderr);
        return 1;
    }
    Dealer dealer{.batch = std::atoi(argv[1]), .batches = std::atoi(argv[2])};
    for (int rows = 1; rows <= chineseknight::max_side; ++rows) {
        for (int columns = 1; columns <= chineseknight::max_side; ++columns) {
            Board board{.rows = rows, .columns = columns, .obstacles = {}};
            dealer.extend(board, chineseknight::cells_after_start(rows, columns), 0);
        }
    }
    std::puts("0 0 -1");
    std::fprintf(stderr, "%d\n", dealer.printed);
}
