#pragma once

#include "judge/base/text/text.hpp"
#include "tests/support/command.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/json_report.hpp"
#include "tests/support/puppet.hpp"

namespace judge::test {

using Json = nlohmann::json;

// A user in a directory that holds the package sum/, right.cpp, wrong.cpp and puppet.cpp.
class Session : public testing::Test {
protected:
    Session() {
        scratch.write_sum_package();
        scratch.write("right.cpp", sum_solution);
        scratch.write("wrong.cpp", replace_all(sum_solution, "a + b", "a == 10 ? 31 : a + b"));
        scratch.write("puppet.cpp", puppet_source);
    }

    void use_own_cache() { options.environment["JUDGE_CACHE_DIR"] = scratch / "cache"; }

    // What the command prints on stdout.
    std::string text(const Words& arguments, int exit_code) const {
        const CommandResult result = run_judge(arguments, options);
        EXPECT_EQ(result.exit_code, exit_code) << result.out << result.err;
        return result.out;
    }

    // The one document that it prints under --json, which must fit the schema.
    Json json(Words arguments, int exit_code, std::string_view kind) const {
        arguments.insert(arguments.begin(), "--json");
        const std::string out = text(arguments, exit_code);
        EXPECT_EQ(lines_of(out).size(), 1) << out;
        return valid_report(out, kind);
    }

    Json grade(Words arguments, int exit_code) const {
        arguments.insert(arguments.begin(), "grade");
        return json(arguments, exit_code, "grade");
    }

    Scratch scratch;
    CommandOptions options{.directory = scratch.path()};
};

// One field of each object in an array.
inline Json column(const Json& rows, const char* field) {
    Json values = Json::array();
    for (const Json& row : rows) {
        values.push_back(row.at(field));
    }
    return values;
}

}  // namespace judge::test
