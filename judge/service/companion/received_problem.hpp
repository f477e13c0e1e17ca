#pragma once

#include <map>
#include <string>
#include <string_view>

#include "judge/base/files/files.hpp"

// Problems from Competitive Companion, a browser extension. All that it sends was read off a web page.
namespace judge::service {

struct ReceivedProblem {
    std::string name;
    std::size_t samples = 0;
    std::map<std::string, std::string> files;  // judge.yaml and the samples, by names of our own
    // A contest's problems come one after another, with the same id.
    std::string batch_id;
    std::size_t batch_size = 1;
};

// Throws InputError if the JSON is no problem.
ReceivedProblem parse_received_problem(std::string_view body);

struct SavedProblem {
    fs::path folder;
    bool is_new = true;  // or else the folder held all of it already
};

// Into a new folder in `directory`, named after the problem. It changes nothing that exists.
SavedProblem save_problem(const ReceivedProblem& problem, const fs::path& directory);

}  // namespace judge::service
