#include "judge/base/text/yaml_shape.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"

namespace judge {
namespace {

constexpr std::size_t deepest_yaml = 64;
constexpr std::ptrdiff_t most_yaml_separators = 500'000;
constexpr Bytes largest_expanded_yaml = mebibytes(32);

class ShapeWatch final : public YAML::EventHandler {
public:
    explicit ShapeWatch(fs::path file) : file_(std::move(file)) {}

    // At a stray comma yaml-cpp finds one empty document after another, until the memory runs out.
    void OnDocumentStart(const YAML::Mark& mark) override {
        if (std::exchange(last_start_, mark.pos) == mark.pos) {
            throw YAML::ParserException(mark, "a stray symbol, such as a comma, stands outside any list");
        }
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override { add_scalar(anchor, {}); }
    void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        add_scalar(anchor, value);
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        expanded_ += anchored_[anchor];
        if (expanded_ > largest_expanded_yaml) {
            refuse_package(file_,
                           "the aliases expand this file to more than " + to_text(largest_expanded_yaml),
                           "Repeat less through *aliases.", mark.line + 1);
        }
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(mark, anchor);
    }
    void OnMapEnd() override { close(); }

private:
    static constexpr Bytes cost_of_a_value{16};

    void add_scalar(YAML::anchor_t anchor, std::string_view value) {
        expanded_ += anchored_[anchor] = cost_of_a_value + Bytes{value.size()};
    }

    void open(const YAML::Mark& mark, YAML::anchor_t anchor) {
        open_.emplace_back(anchor, expanded_);
        expanded_ += cost_of_a_value;
        if (open_.size() > deepest_yaml) {
            refuse_package(file_, fmt::format("lists and maps are nested more than {} deep", deepest_yaml),
                           "Check the indentation, and that every bracket is closed.", mark.line + 1);
        }
    }

    void close() {
        const auto [anchor, before] = open_.back();
        anchored_[anchor] = Bytes{expanded_.count - before.count};
        open_.pop_back();
    }

    fs::path file_;
    int last_start_ = -1;
    Bytes expanded_;
    std::map<YAML::anchor_t, Bytes> anchored_;
    std::vector<std::pair<YAML::anchor_t, Bytes>> open_;  // each with what was expanded before it
};

}  // namespace

void require_modest_yaml(const std::string& text, const fs::path& file) {
    // Counted first, since the scanner keeps all the tokens of a bracket before it reports one.
    const auto separates = [](char letter) {
        return std::string_view("\n,[{").find(letter) != std::string::npos;
    };
    if (std::ranges::count_if(text, separates) > most_yaml_separators) {
        refuse_package(file, fmt::format("the file has more than {} lines and items", most_yaml_separators),
                       "Check that it is the right file.");
    }
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    for (ShapeWatch watch(file); parser.HandleNextDocument(watch);) {
    }
}

}  // namespace judge
