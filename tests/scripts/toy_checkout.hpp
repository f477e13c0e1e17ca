#pragma once

#include "tests/support/command.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/json_report.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {

// The real scripts and presets, with CMake and Ninja, around a "judge" that is a shell script and builds at
// once.
class ToyCheckout : public testing::Test {
protected:
    ToyCheckout() {
        make_directories(checkout);
        fs::copy(JUDGE_SOURCE_DIR "/scripts", checkout / "scripts");
        fs::copy(JUDGE_SOURCE_DIR "/CMakePresets.json", checkout);
        write_cmake_lists();
        write_program(R"(printf '[%s]' "$PWD" "$@"; cat; exit 1)");
    }

    void write_cmake_lists(const std::string& more = "") const {
        write_file(checkout / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(toy LANGUAGES NONE)
file(GLOB source CONFIGURE_DEPENDS *.sh)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_custom_command(OUTPUT builds DEPENDS ${source}
                   COMMAND ${CMAKE_COMMAND} -E copy ${source} bin/judge COMMAND echo built >> builds)
add_custom_target(judge ALL DEPENDS builds)
if(JUDGE_TESTS)
  add_custom_target(tests COMMAND ${CMAKE_COMMAND} -E touch tests-built)
  enable_testing()
  add_test(NAME passes COMMAND ${CMAKE_COMMAND} -E true)
  add_test(NAME fails COMMAND ${CMAKE_COMMAND} -E false)
  set_tests_properties(passes PROPERTIES LABELS unit)
endif()
)" + more);
    }

    void write_program(const std::string& body) const {
        write_file(checkout / "judge.sh", "#!/bin/sh\n" + body + "\n", 0755);
    }

    CommandResult run(const std::string& script, Words arguments = {}) const {
        arguments.insert(arguments.begin(), checkout / "scripts" / script);
        return Command(arguments, options).wait();
    }

    // The hint of the error that scripts/judge must give under --json.
    std::string hint_of_failure(const char* code) const {
        const CommandResult result = run("judge", {"list", "--json"});
        EXPECT_EQ(result.exit_code, 3) << result.err;
        const nlohmann::json error = valid_report(result.out, "error")["error"];
        EXPECT_EQ(error["code"], code);
        return error["hint"];
    }

    Scratch scratch;
    fs::path checkout = scratch / "my clone";
    CommandOptions options{.environment = {{"JUDGE_WARNINGS_ARE_ERRORS", ""}}, .directory = scratch.path()};
};

}  // namespace judge::test
