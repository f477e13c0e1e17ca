#include "judge/authoring/stress/generator_check.hpp"

#include <fmt/format.h>

namespace judge::authoring {
namespace {

std::optional<Diagnostic> generator_warning(const CaseMaker& maker, const Program& source,
                                            const fs::path& path, std::uint32_t first_seed) {
    constexpr const char* seeding_hint =
        "Seed it with its first argument alone, as in mt19937 rng(atoi(argv[1])) or "
        "random.seed(int(sys.argv[1])).";
    const auto input_at = [&](std::size_t index) {
        return maker.draw(maker.seed_at(first_seed, index)).input;
    };
    const std::vector<std::string> inputs{input_at(0), input_at(1), input_at(2)};
    if (may_read_clock(source)) {
        wait_for_next_second();
    }
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        if (input_at(index) != inputs[index]) {
            return Diagnostic{
                .code = unrepeatable_generator_code,
                .message = fmt::format(
                    "the generator is not repeatable: it printed two different inputs for the seed {}",
                    maker.seed_at(first_seed, index)),
                .hint = seeding_hint,
                .file = path};
        }
    }
    // Some far ones too, for a generator that grows slowly with its seed.
    const bool varies = inputs[1] != inputs[0] || inputs[2] != inputs[0] ||
                        std::ranges::any_of(std::initializer_list<std::size_t>{3, 4, 7, 12, 37, 101, 1009},
                                            [&](std::size_t index) { return input_at(index) != inputs[0]; });
    if (varies) {
        return std::nullopt;
    }
    if (inputs[0].empty()) {
        throw InputError(
            {.code = "generator-failed",
             .message = "the generator prints nothing",
             .hint = "It gets the seed as its first argument, and must print one input to stdout.",
             .file = path});
    }
    return Diagnostic{.code = "generator-ignores-seed",
                      .message = "the generator seems to ignore its seed: ten seeds gave the same input",
                      .hint = seeding_hint,
                      .file = path};
}

}  // namespace

std::optional<Diagnostic> check_generator(const CaseMaker& maker, const Program& source, const fs::path& path,
                                          std::uint32_t first_seed) {
    try {
        return generator_warning(maker, source, path, first_seed);
    } catch (const SearchError&) {
        return std::nullopt;
    }
}

}  // namespace judge::authoring
