#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/program.hpp"

namespace judge::audit {

using CppWords = std::vector<std::string_view>;

// Stands for ## in a macro's body.
constexpr std::string_view pasting_mark = "@";

struct MacroDefinition {
    bool takes_arguments = false;
    CppWords parameters{};
    CppWords body{};
};

struct TemplateDefinition {
    bool is_class = false;
    // A function of types alone, with a stated result: what it does, it does at run time.
    bool is_plain_function = false;
    CppWords body{};  // all but its name
};

// What a C or C++ program gives the compiler to expand, and the code that may use it. It reads any text, and
// leaves in `code` the word "template" of whatever it cannot make out.
class CppOutline {
public:
    explicit CppOutline(const Program& program);
    CppOutline(const CppOutline&) = delete;
    CppOutline& operator=(const CppOutline&) = delete;

    std::multimap<std::string_view, MacroDefinition> macros;
    std::multimap<std::string_view, TemplateDefinition> templates;
    std::set<std::string_view> constexpr_functions;
    CppWords code;  // all else
    // It includes a file of its own repeatedly, or one that is more than a standard header.
    bool has_odd_includes = false;
    bool forces_inlining = false;

private:
    CppWords words_of(std::string_view text);
    void read_directive(const Program& program, const std::string& file, std::string_view line,
                        CppWords& words);
    void read_define(std::string_view text);
    void read_include(const Program& program, const std::string& file, std::string_view operand);
    void find_constexpr_functions(const CppWords& words);
    void set_templates_aside(const CppWords& words);

    std::deque<std::string> texts_;  // that the words point into
    std::set<std::string> included_;
};

}  // namespace judge::audit
