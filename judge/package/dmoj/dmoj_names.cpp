#include "judge/package/dmoj/dmoj_names.hpp"

#include <fmt/format.h>

#include <regex>

#include "judge/base/text/text.hpp"
#include "judge/package/loose/pairing.hpp"
#include "judge/package/olympiad/task_files.hpp"

namespace judge::package {
namespace {

// A pattern in Python's syntax, with the named groups `batch` and `case`.
class CasePattern {
public:
    CasePattern(const std::optional<Yaml>& formats, std::string_view key, std::string_view word) {
        const std::optional<Yaml> given = formats ? formats->find(key) : std::nullopt;
        const std::string usual = fmt::format(
            R"(^(?=.*?\.{0}|{0}).*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$)", word);
        try {
            pattern_.assign(without_names(given ? given->text() : usual), std::regex::icase);
        } catch (const std::regex_error&) {
            groups_.clear();
        }
        if (given && !groups_.contains("case")) {
            given->refuse("this is not a usable pattern with a group called case",
                          R"(Write it like 'in(?P<case>\d+)\.txt', or list the cases.)");
        }
    }

    // The batch, which may be empty, and the case.
    std::optional<std::pair<std::string, std::string>> position_of(const std::string& name) const {
        std::smatch parts;
        if (!std::regex_search(name, parts, pattern_, std::regex_constants::match_continuous)) {
            return std::nullopt;
        }
        const auto part = [&](const char* group) {
            const std::string text = groups_.contains(group) ? parts.str(groups_.at(group)) : "";
            return text.empty() ? text : text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
        };
        return std::pair{part("batch"), part("case")};
    }

private:
    // std::regex has only numbered groups.
    std::string without_names(std::string_view pattern) {
        std::string plain;
        std::size_t count = 0;
        while (!pattern.empty()) {
            const std::size_t name_end = pattern.find('>');
            if (pattern.starts_with("(?P<") && name_end != std::string::npos) {
                groups_[std::string(pattern.substr(4, name_end - 4))] = ++count;
                plain += '(';
                pattern.remove_prefix(name_end + 1);
                continue;
            }
            count += pattern.starts_with('(') && !pattern.starts_with("(?") ? 1U : 0U;
            const std::string_view piece = pattern.substr(0, pattern.starts_with('\\') ? 2 : 1);
            plain += piece;
            pattern.remove_prefix(piece.size());
        }
        return plain;
    }

    std::regex pattern_;
    std::map<std::string, std::size_t> groups_;
};

struct NaturalOrder {
    bool operator()(const std::string& left, const std::string& right) const {
        return naturally_before(left, right);
    }
};

struct FoundBatch {
    bool is_batch = false;
    std::map<std::string, std::pair<std::string, std::string>, NaturalOrder> cases{};
};

std::map<std::string, FoundBatch, NaturalOrder> batches_among(const std::vector<fs::path>& names,
                                                              const std::optional<Yaml>& formats) {
    std::map<std::string, FoundBatch, NaturalOrder> batches;
    for (const bool is_input : {true, false}) {
        const CasePattern pattern(formats, is_input ? "input_format" : "output_format",
                                  is_input ? "in" : "out");
        for (const fs::path& name : names) {
            if (const auto position = pattern.position_of(name)) {
                FoundBatch& batch = batches[position->first.empty() ? position->second : position->first];
                batch.is_batch = batch.is_batch || !position->first.empty();
                auto& files = batch.cases[position->second];
                (is_input ? files.first : files.second) = name;
            }
        }
    }
    return batches;
}

}  // namespace

std::vector<MatchedCases> dmoj_cases_by_name(const std::vector<fs::path>& names,
                                             const std::optional<Yaml>& formats, const Yaml& archive) {
    std::vector<MatchedCases> matched;
    for (const auto& [number, batch] : batches_among(names, formats)) {
        matched.push_back({.is_batch = batch.is_batch});
        for (const auto& [position, files] : batch.cases) {
            if (files.first.empty() || files.second.empty()) {
                archive.refuse(
                    fmt::format("{} in the archive lacks its {}", printable_line(files.first + files.second),
                                files.first.empty() ? "input" : "answer"),
                    "Add that file, or list the cases under test_cases.");
            }
            matched.back().files.push_back(files);
        }
    }
    return matched;
}

}  // namespace judge::package
