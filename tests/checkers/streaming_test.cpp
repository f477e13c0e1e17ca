#include <gmock/gmock.h>

#include <chrono>
#include <fstream>

#include "tests/checkers/support.hpp"

namespace checkers::test {
namespace {

constexpr std::size_t streamed_bytes = 12 << 20;

// The peak of resident memory since the last call, in KiB. Unlike a limit on address space, it suits ASan.
long take_peak_memory() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    long peak = -1;
    status >> peak;
    std::ofstream("/proc/self/clear_refs") << "5";
    return peak;
}

// `unit` over and over between a head and a tail, never all in memory.
FedPipe long_stream(const std::string& head, const std::string& unit, const std::string& tail) {
    const auto feed = [=](int end) {
        const std::string block = repeated(unit, 4096);
        write_fully(end, head);
        for (std::size_t sent = 0; sent < streamed_bytes; sent += block.size()) {
            write_fully(end, block);
        }
        write_fully(end, tail);
    };
    return FedPipe(feed, 0);
}

void expect_streamed(std::string_view checker, const Arguments& arguments, int answer, int output,
                     const std::string& part) {
    take_peak_memory();
    const long before = take_peak_memory();
    const Result result = check(checker, answer, output, arguments);
    ASSERT_GT(before, 0);
    EXPECT_LT(take_peak_memory() - before, 4 << 10) << checker;
    EXPECT_EQ(result.outcome, part.empty() ? Outcome::accepted : Outcome::wrong_answer) << result.message;
    EXPECT_THAT(result.message, testing::HasSubstr(part));
}

TEST(CheckerStreaming, AHugeTokenNeedsNoMemory) {
    for (const std::string& checker : names()) {
        expect_streamed(checker, {}, long_stream("", "7", "1").fd(), long_stream("", "7", "2").fd(),
                        "line 1, column " + std::to_string(streamed_bytes + 1));
    }
}

TEST(CheckerStreaming, AHugeRunOfSpacesNeedsNoMemory) {
    for (const std::string& checker : names()) {
        expect_streamed(checker, {}, MemoryFile("1\n2\n").fd(), long_stream("1", " ", "\n2").fd(), "");
    }
    expect_streamed("exact", {}, MemoryFile("1 2\n").fd(), long_stream("1", " ", "2").fd(),
                    R"(line 1: expected "1 2", got "1  )");
}

TEST(CheckerStreaming, AHugeNumberNeedsNoMemory) {
    expect_streamed("tokens", {"float_tolerance", "1e-6"}, MemoryFile("0.3333333").fd(),
                    long_stream("0.", "3", "").fd(), "");
}

TEST(CheckerStreaming, TheOrderOfManyLinesNeedsNoMemory) {
    const std::string line = "a line of text\n";
    expect_streamed("exact", {}, long_stream("1\n", line, "2\n").fd(), long_stream("2\n", line, "1\n").fd(),
                    "another order");
}

TEST(CheckerStreaming, AWrongOutputNeedNotEnd) {
    for (const std::string& checker : names()) {
        const MemoryFile output(repeated("2\n", 200'000));
        EXPECT_EQ(check(checker, MemoryFile("1\n").fd(), output.fd(), {}).outcome, Outcome::wrong_answer);
        EXPECT_LT(::lseek(output.fd(), 0, SEEK_CUR), 400'000);
    }
}

TEST(CheckerStreaming, StartsAtTheCurrentPosition) {
    const MemoryFile answer("header 92\n");
    ::lseek(answer.fd(), 7, SEEK_SET);
    EXPECT_EQ(check("exact", answer.fd(), MemoryFile("92\n").fd(), {}).outcome, Outcome::accepted);
}

TEST(CheckerStreaming, WaitsForANonBlockingPipe) {
    const auto late = [](int end) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        write_fully(end, "92\n");
    };
    EXPECT_EQ(check("exact", MemoryFile("92\n").fd(), FedPipe(late, O_NONBLOCK).fd(), {}).outcome,
              Outcome::accepted);
}

TEST(CheckerStreaming, AFailedReadIsNoVerdict) {
    EXPECT_THROW(check("exact", -1, MemoryFile("").fd(), {}), std::system_error);
    EXPECT_THROW(check("tokens", MemoryFile("").fd(), -1, {}), std::system_error);
}

}  // namespace
}  // namespace checkers::test
