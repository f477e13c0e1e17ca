#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "tests/support/command.hpp"
#include "tests/support/json_report.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Files = std::map<std::string, std::string>;

// A solution that runs `statements` on the numbers a and b, and then prints their sum.
inline std::string sum_after(std::string_view statements) {
    return "#include <cstdio>\n#include <ctime>\n"
           "void spin(double seconds) { while (std::clock() < seconds * CLOCKS_PER_SEC) {} }\n"
           "int main() { long a, b; std::scanf(\"%ld %ld\", &a, &b); " +
           std::string(statements) + " std::printf(\"%ld\\n\", a + b); }\n";
}

// The programs are few and shared, since each costs a compilation.
inline const std::string wrong_on_ten = sum_after("if (a == 10) ++b;");
inline const std::string wrong_if_positive = sum_after("if (a > 0) ++b;");
inline const std::string wrong_from_37 = sum_after("if (a >= 37) ++b;");
inline const std::string crashes_from_37 = sum_after("if (a >= 37) __builtin_trap();");
inline const std::string endless_if_positive = sum_after("if (a > 0) spin(1e6);");
inline const std::string takes_120_ms = sum_after("if (a > 0) spin(0.12);");
inline const std::string also_right = sum_after("");

constexpr const char* pair_validator = R"(#include <cstdio>
int main() {
    long a, b; char end;
    const bool ok = std::scanf("%ld %ld%c", &a, &b, &end) == 3 && end == '\n' && std::getchar() == EOF && a < 1000;
    if (!ok) std::puts("not a pair");
    return ok ? 42 : 43;
})";

// `pair A B [COUNT]` prints the last two digits of A, and B. It fails if B is "fail".
constexpr const char* pair_generator = R"(#include <cstdio>
#include <cstdlib>
int main(int argc, char** argv) {
    std::printf("%d %s\n", std::atoi(argv[1]) % 100, argv[2]);
    if (argc > 3) std::fprintf(stderr, "%s\n", argv[3]);
    return argv[2][0] == 'f';
})";

// Checks the sum against both the input and the answer, unless its argument names a way to misbehave.
constexpr const char* moody_checker = R"(#include <cstdio>
int main(int argc, char** argv) {
    const char mood = argc > 4 ? argv[4][0] : ' ';
    char path[99];
    std::sprintf(path, "%sjudgemessage.txt", argv[3]);
    if (mood == 'y') return 42;
    if (mood == 'z') return 0;
    if (mood == 'c') __builtin_trap();
    if (mood == 'e') for (volatile int turn = 0;; turn = 1) {}
    std::FILE* message = std::fopen(path, "w");
    if (mood == 'l') { for (int line = 0; line < 1 << 20; ++line) std::fputs("loud\n", message); return 43; }
    long a, b, answer, sum; char more;
    if (std::fscanf(std::fopen(argv[1], "r"), "%ld %ld", &a, &b) != 2) return 1;
    if (std::fscanf(std::fopen(argv[2], "r"), "%ld", &answer) != 1) return 1;
    if (std::scanf("%ld %c", &sum, &more) != 1) return mood == 'f' ? 1 : 43;
    if (sum == a + b && sum == answer) return 42;
    std::fprintf(message, "off by %ld\n", sum - a - b);
    return 43;
})";

inline std::string with_limits(std::string_view limits) {
    return "problem_format_version: 2025-09\nname: Sum\nlimits: {" + std::string(limits) + "}\n";
}

inline Files with_checker(std::string_view mood, Files more = {}) {
    more["output_validator/check.cpp"] = moody_checker;
    more["data/secret/test_group.yaml"] = "output_validator_args: [" + std::string(mood) + "]\n";
    return more;
}

inline Files with_plan(std::string_view plan, Files more = {}) {
    more["generators/pair.cpp"] = pair_generator;
    more["generators/plan.yaml"] = "answers: accepted/sum.cpp\n" + std::string(plan);
    return more;
}

// The sum package with a validator and an accepted solution, which verifies without a warning.
class SumProblem {
public:
    // As a file's content.
    static constexpr const char* removed = "<removed>";

    explicit SumProblem(const Files& changes = {}, const fs::path& name = "sum")
        : path(scratch.write_sum_package(name)) {
        change({{"input_validators/validate.cpp", pair_validator},
                {"submissions/accepted/sum.cpp", std::string(sum_solution)}});
        change(changes);
    }

    void change(const Files& changes) const {
        for (const auto& [name, content] : changes) {
            if (content == removed) {
                fs::remove_all(path / name);
            } else {
                scratch.write(path / name, content);
            }
        }
    }

    json run(const std::string& command, int exit_code, std::vector<std::string> words = {}) const {
        words.insert(words.begin(), {command, path, "--json"});
        const CommandResult result = run_judge(words);
        EXPECT_EQ(result.exit_code, exit_code) << result.out << result.err;
        return valid_report(result.out, exit_code == 2 ? "error" : command);
    }

    json stress(const std::string& source, int exit_code, std::vector<std::string> words = {}) const {
        words.push_back(scratch.write("source.cpp", source));
        return run("stress", exit_code, words);
    }

    // Each file's content, hashed.
    Files snapshot() const {
        Files files;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
            files[entry.path()] = entry.is_regular_file() ? sha256_of_file(entry) : "";
        }
        return files;
    }

    Scratch scratch;
    fs::path path;
};

inline std::vector<std::string> codes_in(const json& report) {
    std::vector<std::string> codes;
    for (const json& diagnostic : report.at("diagnostics")) {
        codes.push_back(diagnostic.at("code"));
    }
    return codes;
}

// Throws if there is none.
inline json diagnostic_in(const json& report, const std::string& code) {
    const std::vector<std::string> codes = codes_in(report);
    EXPECT_THAT(codes, testing::Contains(code));
    return report.at("diagnostics")
        .at(static_cast<std::size_t>(std::ranges::find(codes, code) - codes.begin()));
}

inline std::string text_of(const json& value) {
    return value.get<std::string>();
}

}  // namespace judge::test
