#include "judge/authoring/mutate/mutator.hpp"

#include <charconv>
#include <cstdint>
#include <map>

#include "judge/authoring/mutate/cpp_code.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

using Swaps = std::multimap<std::string_view, std::string_view>;

const Swaps comparison_swaps{{"<", "<="},  {"<", ">"},   {"<=", "<"},  {"<=", "=="}, {">", ">="},
                             {">", "<"},   {">=", ">"},  {">=", "=="}, {"==", "!="}, {"==", "<="},
                             {"==", ">="}, {"!=", "=="}, {"!=", "<"},  {"!=", ">"}};
const Swaps binary_swaps{{"+", "-"},   {"-", "+"},   {"*", "+"},   {"/", "*"},     {"/", "%"},
                         {"%", "/"},   {"&&", "||"}, {"||", "&&"}, {"&", "|"},     {"|", "&"},
                         {"|", "^"},   {"^", "|"},   {"<<", ">>"}, {">>", "<<"},   {"+=", "-="},
                         {"+=", "="},  {"-=", "+="}, {"*=", "+="}, {"/=", "*="},   {"%=", "/="},
                         {"&=", "|="}, {"|=", "="},  {"^=", "|="}, {"<<=", ">>="}, {">>=", "<<="}};
const Swaps other_swaps{{"++", "--"},         {"--", "++"},   {"!", " "},     {"~", " "},
                        {"-", " "},           {"min", "max"}, {"max", "min"}, {"break", "continue"},
                        {"continue", "break"}};
const Swaps truth_swaps{{"true", "false"}, {"false", "true"}};
const Swaps type_swaps{{"long", "int"},
                       {"int", "short"},
                       {"int", "signed char"},
                       {"unsigned", "unsigned short"},
                       {"unsigned", "unsigned char"},
                       {"short", "signed char"},
                       {"double", "float"},
                       {"int64_t", "int32_t"},
                       {"uint64_t", "uint32_t"},
                       {"int32_t", "int16_t"},
                       {"uint32_t", "uint16_t"},
                       {"__int128", "long long"}};

class Mutator {
public:
    explicit Mutator(std::string_view source) : source_(source), code_(source) {}

    std::vector<Change> changes() && {
        bool in_stream_statement = false;
        for (std::size_t index = 0; index < code_.size(); ++index) {
            const std::string_view text = code_[index].text;
            in_stream_statement =
                is_among(text, {"cin", "cout", "cerr"}) || (in_stream_statement && text != ";");
            if (code_[index].kind == TokenKind::number) {
                change_number(index);
            } else if (!code_.is_template_bracket(index) &&
                       !(in_stream_statement && is_among(text, {"<<", ">>"}))) {
                change_operator(index);
                swap(index, ChangeKind::constant, truth_swaps);
                narrow(index);
            }
        }
        for (const auto& [first, last] : code_.droppable_statements()) {
            add(ChangeKind::dropped_statement, first, last, ";");
        }
        return std::move(changes_);
    }

private:
    void add(ChangeKind kind, std::size_t first, std::size_t last, std::string after) {
        const std::size_t offset = code_.offset_of(first);
        const std::string_view above = source_.substr(0, offset);
        changes_.push_back({.kind = kind,
                            .offset = offset,
                            .line = 1 + static_cast<int>(std::ranges::count(above, '\n')),
                            .column = static_cast<int>(offset - above.rfind('\n')),
                            .before = std::string(source_.substr(
                                offset, code_.offset_of(last) + code_[last].text.size() - offset)),
                            .after = std::move(after)});
    }

    void swap(std::size_t index, ChangeKind kind, const Swaps& swaps) {
        for (auto [entry, end] = swaps.equal_range(code_[index].text); entry != end; ++entry) {
            add(kind, index, index, std::string(entry->second));
        }
    }

    void change_operator(std::size_t index) {
        const std::string_view text = code_[index].text;
        if (code_.is_binary_operator(index) &&
            (comparison_swaps.contains(text) || binary_swaps.contains(text))) {
            swap(index, ChangeKind::comparison, comparison_swaps);
            swap(index, ChangeKind::operation, binary_swaps);
        } else if (code_[index - 1].text != "operator") {
            swap(index, ChangeKind::operation, other_swaps);
        }
    }

    void change_number(std::size_t index) {
        const std::string text = lower_case(replace_all(code_[index].text, "'", ""));
        int base = text.starts_with('0') ? 8 : 10;
        base = text.starts_with("0x") ? 16 : base;
        base = text.starts_with("0b") ? 2 : base;
        std::uint64_t value = 0;
        const char* digits = text.data() + (base == 16 || base == 2 ? 2 : 0);
        const auto [end, error] = std::from_chars(digits, text.data() + text.size(), value, base);
        const std::string suffix(end, text.data() + text.size());
        if (error != std::errc() || suffix.find_first_not_of("ulz") != std::string::npos) {
            add(ChangeKind::constant, index, index, "(" + std::string(code_[index].text) + " * 2 + 1)");
            return;
        }
        const std::string own_suffix(code_[index].text.substr(code_[index].text.size() - suffix.size()));
        add(ChangeKind::constant, index, index, std::to_string(value + 1) + own_suffix);
        add(ChangeKind::constant, index, index,
            value == 0 ? "(-1" + own_suffix + ")" : std::to_string(value - 1) + own_suffix);
        if (contains(suffix, "l")) {
            add(ChangeKind::narrower_type, index, index, std::to_string(value));
        }
    }

    // Takes a type of several words, such as "unsigned long long", as one.
    void narrow(std::size_t index) {
        const auto is_type_word = [&](std::size_t at) {
            return is_among(code_[at].text, {"unsigned", "signed", "long", "short", "int", "char", "double"});
        };
        if (is_type_word(index - 1) || code_[index + 1].text == "main") {
            return;
        }
        std::size_t last = index;
        while (is_type_word(last) && is_type_word(last + 1)) {
            ++last;
        }
        if (last == index) {
            swap(index, ChangeKind::narrower_type, type_swaps);
        } else if (code_[last].text == "double") {
            add(ChangeKind::narrower_type, index, last, "double");
        } else if (code_[index].text == "long" || code_[index + 1].text == "long") {
            add(ChangeKind::narrower_type, index, last, code_[index].text == "unsigned" ? "unsigned" : "int");
        } else if (code_[last].text != "char") {
            add(ChangeKind::narrower_type, index, last,
                code_[index].text == "unsigned" ? "unsigned char" : "signed char");
        }
    }

    std::string_view source_;
    CppCode code_;
    std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> possible_changes(std::string_view source) {
    return Mutator(source).changes();
}

}  // namespace judge::authoring
