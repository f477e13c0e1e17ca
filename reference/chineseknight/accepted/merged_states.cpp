// Advances all paths together, one move a layer. Paths that agree on the knight's cell and on the cells left
// have the same continuations, so they are merged into one state with a count.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <iostream>
#include <vector>

namespace {

// Bit 8 * row + column, both counted from 0. The two spare columns catch moves that leave the board sideways.
using Cells = std::uint64_t;

constexpr int stride = 8;
constexpr Cells start = 1;

struct Move {
    int leg;
    int target;
};

// Each move is a step to the leg, the same step again, and one step sideways.
constexpr std::array<Move, 8> moves = {{
    {.leg = 1, .target = 2 + stride},
    {.leg = 1, .target = 2 - stride},
    {.leg = -1, .target = -2 + stride},
    {.leg = -1, .target = -2 - stride},
    {.leg = stride, .target = 2 * stride + 1},
    {.leg = stride, .target = 2 * stride - 1},
    {.leg = -stride, .target = -2 * stride + 1},
    {.leg = -stride, .target = -2 * stride - 1},
}};

struct State {
    Cells knight;
    Cells unvisited;
    int paths;
};

// The members of `origins` from which its leg is free and its target is among `targets`.
Cells able_to_play(Move move, Cells origins, Cells targets, Cells free_cells) {
    return origins & std::rotr(free_cells, move.leg) & std::rotr(targets, move.target);
}

// Each cell left needs a way in, and all but one need a way on to a cell other than that way in.
bool may_finish(const State& state, Cells free_cells) {
    Cells enterable = 0;
    Cells leavable = 0;
    Cells with_a_neighbour = 0;
    Cells with_two_neighbours = 0;
    for (const Move move : moves) {
        const Cells origins = able_to_play(move, state.knight | state.unvisited, state.unvisited, free_cells);
        enterable |= std::rotl(origins, move.target);
        leavable |= origins;
        const Cells linked = std::rotr(state.knight | state.unvisited, move.target);
        with_two_neighbours |= with_a_neighbour & linked;
        with_a_neighbour |= linked;
    }
    const Cells forced_ends = state.unvisited & ~(leavable & with_two_neighbours);
    return enterable == state.unvisited && (forced_ends == 0 || std::has_single_bit(forced_ends));
}

std::vector<State> merged(std::vector<State> states) {
    std::ranges::sort(states, [](const State& left, const State& right) {
        return left.unvisited != right.unvisited ? left.unvisited < right.unvisited
                                                 : left.knight < right.knight;
    });
    std::vector<State> distinct;
    for (const State& state : states) {
        if (!distinct.empty() && distinct.back().unvisited == state.unvisited &&
            distinct.back().knight == state.knight) {
            distinct.back().paths += state.paths;
        } else {
            distinct.push_back(state);
        }
    }
    return distinct;
}

std::vector<State> after_one_move(const std::vector<State>& layer, Cells free_cells) {
    std::vector<State> states;
    for (const State& state : layer) {
        for (const Move move : moves) {
            if (able_to_play(move, state.knight, state.unvisited, free_cells) == 0) {
                continue;
            }
            const Cells target = std::rotl(state.knight, move.target);
            const State next{.knight = target, .unvisited = state.unvisited ^ target, .paths = state.paths};
            if (may_finish(next, free_cells)) {
                states.push_back(next);
            }
        }
    }
    return states;
}

int count_paths(Cells free_cells) {
    // A path alternates colours, so the start's colour leads by one cell or by none.
    constexpr Cells start_colour = 0xaa55'aa55'aa55;
    const int lead = std::popcount(free_cells & start_colour) - std::popcount(free_cells & ~start_colour);
    if (lead != 0 && lead != 1) {
        return 0;
    }
    std::vector<State> layer = {{.knight = start, .unvisited = free_cells ^ start, .paths = 1}};
    while (!layer.empty() && layer.front().unvisited != 0) {
        layer = merged(after_one_move(layer, free_cells));
    }
    int paths = 0;
    for (const State& state : layer) {
        paths += state.paths;
    }
    return paths;
}

}  // namespace

int main() {
    int rows = 0;
    int columns = 0;
    int obstacles = 0;
    while (std::cin >> rows >> columns >> obstacles && obstacles != -1) {
        Cells free_cells = 0;
        for (int row = 0; row < rows; ++row) {
            free_cells = free_cells << stride | ((Cells{1} << columns) - 1);
        }
        for (int read = 0; read < obstacles; ++read) {
            int row = 0;
            int column = 0;
            std::cin >> row >> column;
            free_cells ^= Cells{1} << ((row - 1) * stride + column - 1);
        }
        std::cout << count_paths(free_cells) << '\n';
    }
}
