#pragma once

#include <fcntl.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <functional>
#include <ostream>
#include <sstream>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "checkers/check.hpp"

namespace checkers {

inline std::ostream& operator<<(std::ostream& stream, Outcome outcome) {
    return stream << std::array{"accepted", "wrong_answer", "judge_error"}.at(
               static_cast<std::size_t>(outcome));
}

}  // namespace checkers

namespace checkers::test {

using Arguments = std::vector<std::string>;

inline void write_fully(int fd, std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = ::write(fd, text.data(), text.size());
        if (count < 0) {
            throw std::system_error(errno, std::generic_category(), "write");
        }
        text.remove_prefix(static_cast<std::size_t>(count));
    }
}

class MemoryFile {
public:
    explicit MemoryFile(std::string_view text) : fd_(::memfd_create("text", MFD_CLOEXEC)) {
        write_fully(fd_, text);
        ::lseek(fd_, 0, SEEK_SET);
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { ::close(fd_); }

    int fd() const { return fd_; }

private:
    int fd_;
};

// A pipe that a thread fills. It is in packet mode, so that no read returns more than one write.
class FedPipe {
public:
    explicit FedPipe(std::function<void(int)> feed, int flags = O_DIRECT) {
        if (::pipe2(ends_.data(), flags | O_CLOEXEC) != 0) {
            throw std::system_error(errno, std::generic_category(), "pipe2");
        }
        feeder_ = std::thread([end = ends_[1], run = std::move(feed)] {
            run(end);
            ::close(end);
        });
    }
    FedPipe(std::string_view text, std::size_t piece)
        : FedPipe([=](int end) {
              for (std::size_t start = 0; start < text.size(); start += piece) {
                  write_fully(end, text.substr(start, piece));
              }
          }) {}
    FedPipe(const FedPipe&) = delete;
    FedPipe& operator=(const FedPipe&) = delete;
    ~FedPipe() {
        std::array<char, 4096> unread{};
        while (::read(fd(), unread.data(), unread.size()) > 0) {
        }
        feeder_.join();
        ::close(fd());
    }

    int fd() const { return ends_[0]; }

private:
    std::array<int, 2> ends_{};
    std::thread feeder_;
};

inline Result check_texts(std::string_view checker, std::string_view answer, std::string_view output,
                          const Arguments& arguments = {}) {
    return check(checker, MemoryFile(answer).fd(), MemoryFile(output).fd(), arguments);
}

inline std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (std::size_t i = 0; i < times; ++i) {
        result += text;
    }
    return result;
}

// Tries a RapidCheck property on the same cases in every run.
template <typename Property>
void expect_property(int cases, Property property) {
    rc::detail::TestParams parameters;
    parameters.seed = 20250901;
    parameters.maxSuccess = cases;
    rc::detail::TestListenerAdapter silent;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, silent);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace checkers::test
