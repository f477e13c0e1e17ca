#include <algorithm>
#include <csignal>

#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

class Interruption : public Session {
protected:
    Interruption() {
        use_own_cache();
        write_puppet_package(scratch, {"spin", "spin", "spin"});
    }

    // Signals once a process of this name runs. A terminal signals the whole group; `kill` only the judge.
    void interrupt(const std::string& source, const std::string& process, int signal,
                   bool whole_group) const {
        Words words = judge_words({"grade", "puppet", source, "--time-limit", "1000", "--json"});
        words.insert(words.begin(), "setsid");
        Command judge(words, options);
        std::vector<pid_t> family;
        ASSERT_TRUE(eventually([&] {
            family = descendants_of(judge.id());
            return std::ranges::any_of(family, [&](pid_t id) { return name_of_process(id) == process; });
        }));
        ASSERT_EQ(::kill(whole_group ? -judge.id() : judge.id(), signal), 0);
        const CommandResult result = judge.wait();
        EXPECT_EQ(result.signal, signal);
        EXPECT_EQ(valid_report(result.out, "error")["error"]["code"], "interrupted");
        EXPECT_TRUE(std::ranges::none_of(family, is_running));
        EXPECT_THAT(sorted_entries(scratch / "cache/scratch"), IsEmpty());
    }
};

TEST_F(Interruption, WhileCompilingLeavesNoProcessAndNoEntry) {
    std::string slow = "constexpr bool busy(int n) { for (int i = 0; i < 200000; ++i) n += 1; return n; }\n";
    for (int number = 0; number < 1000; ++number) {
        slow += "static_assert(busy(" + std::to_string(number) + "));\n";
    }
    interrupt(scratch.write("slow.cpp", slow), "cc1plus", SIGINT, true);
    interrupt(scratch.write("header.cpp", "#include <bits/stdc++.h>\n"), "cc1plus", SIGINT, true);
    // The compiler's version was known before the compilation began.
    for (const fs::path& entry : sorted_entries(scratch / "cache/entries")) {
        EXPECT_THAT(read_file(entry / "answer"), HasSubstr("g++"));
    }
}

TEST_F(Interruption, WhileTestingLeavesNoProcessAndKeepsTheBuild) {
    interrupt("puppet.cpp", ".program", SIGINT, true);
    interrupt("puppet.cpp", ".program", SIGTERM, false);
    interrupt("puppet.cpp", ".program", SIGHUP, true);
    EXPECT_EQ(grade({"sum", "puppet.cpp"}, 1)["compile"]["cached"], true);
}

}  // namespace
}  // namespace judge::test
