#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/files/files.hpp"
#include "judge/classroom/judging/judgement.hpp"

namespace judge::classroom {

// An input that is none of the tests, with the reference's answer. Both are UTF-8.
struct NewCase {
    std::string input{};
    std::string answer{};
};

using NewCases = std::vector<NewCase>;
using RunsByInput = std::map<std::string, Run>;  // by the input's digest

// What earlier markings found, each under a digest of all that it depends on. A record is a Judgement,
// NewCases or RunsByInput; one that is damaged is as good as missing. Thread-safe.
class ResultStore {
public:
    // Remembers nothing.
    ResultStore() = default;
    ResultStore(fs::path directory, bool forgets_earlier);

    template <typename Record>
    std::optional<Record> find(const std::string& key) const;
    template <typename Record>
    void keep(const std::string& key, const Record& record) const;

private:
    fs::path directory_;
};

}  // namespace judge::classroom
