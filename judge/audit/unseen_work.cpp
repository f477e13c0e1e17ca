#include "judge/audit/unseen_work.hpp"

#include <algorithm>
#include <span>

#include "judge/audit/source/cpp_outline.hpp"

namespace judge::audit {
namespace {

constexpr std::uint64_t words_a_block = 10;
// The counting build limits each constant evaluation, but this many together could make a search.
constexpr std::uint64_t constexpr_calls_for_a_search = 16;
constexpr std::size_t deepest_expansion = 64;

std::string_view work_hidden_by(std::string_view word) {
    static const std::map<std::string_view, std::string_view> causes{{"asm", "assembly"},
                                                                     {"__asm", "assembly"},
                                                                     {"__asm__", "assembly"},
                                                                     {"mprotect", "assembly"},
                                                                     {"PROT_EXEC", "assembly"},
                                                                     {"template", "templates"},
                                                                     {"__integer_pack", "templates"},
                                                                     {"__COUNTER__", "macros"},
                                                                     {"dlopen", "a library"},
                                                                     {"regexec", "a library"},
                                                                     {"popen", "another program"},
                                                                     {"execl", "another program"},
                                                                     {"execlp", "another program"},
                                                                     {"execv", "another program"},
                                                                     {"execve", "another program"},
                                                                     {"execvp", "another program"}};
    if (const auto found = causes.find(word); found != causes.end()) {
        return found->second;
    }
    if (word.ends_with("index_sequence") || word.ends_with("integer_sequence") ||
        word == "integral_constant") {
        return "templates";
    }
    return word.find("no_sanitize") != std::string_view::npos ? "uncounted code" : "";
}

// The arguments of the call whose "(" starts `words`, and how many words it takes. The last of `count` takes
// the rest.
std::pair<std::vector<CppWords>, std::size_t> macro_arguments(std::span<const std::string_view> words,
                                                              std::size_t count) {
    std::vector<CppWords> arguments(1);
    std::size_t at = 1;
    for (int depth = 1; at < words.size(); ++at) {
        depth += static_cast<int>(words[at] == "(") - static_cast<int>(words[at] == ")");
        if (depth == 0) {
            break;
        }
        if (depth == 1 && words[at] == "," && arguments.size() < count) {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(words[at]);
        }
    }
    arguments.resize(std::max(count, arguments.size()));
    return {arguments, at + 1};
}

// Reads the program as the compiler would, expanding the macros and templates that it uses, until that has
// taken as many words as a search would.
class Expansion {
public:
    Expansion(const CppOutline& outline, std::uint64_t blocks)
        : outline_(outline), enough_(blocks * words_a_block) {}

    std::string cause() {
        read(outline_.code, {.blamed = "so long a source"});
        const bool evaluates = seen_.contains("constexpr") || seen_.contains("consteval") ||
                               seen_.contains("decltype") || seen_.contains("requires");
        if (has_auto_parameter_ && evaluates) {
            blame("templates");
        }
        return std::string(cause_);
    }

private:
    struct Context {
        std::string_view blamed;
        std::size_t depth = 0;
        bool is_macro = false;
        std::string_view own_class{};
        bool has_pack = false;
    };

    void blame(std::string_view cause) { cause_ = cause_.empty() ? cause : cause_; }

    void spend(std::uint64_t words, std::string_view blamed) {
        spent_ += words;
        if (spent_ >= enough_) {
            blame(blamed);
        }
    }

    void read(std::span<const std::string_view> words, const Context& context) {
        if (context.depth > deepest_expansion) {
            blame(context.blamed);
        }
        for (std::size_t at = 0; at < words.size() && cause_.empty(); ++at) {
            spend(1, context.blamed);
            seen_.insert(words[at]);
            blame(work_hidden_by(words[at]));
            look_at_neighbours(words, at, context);
            // A macro can declare a function that the outline knows nothing of.
            const bool declares = context.is_macro && (words[at] == "constexpr" || words[at] == "consteval");
            if (declares && words.size() == 1) {
                blame("macros");
            } else if (declares || outline_.constexpr_functions.contains(words[at])) {
                spend(context.has_pack ? enough_ : enough_ / constexpr_calls_for_a_search,
                      "constant evaluation");
            }
            expand_template(words.subspan(at), context);
            at += expand_macro(words.subspan(at), context);
        }
    }

    // Whether pasting something to `start` could name a macro or a template.
    bool may_begin_a_name(std::string_view start) const {
        const auto begins = [&](const auto& entry) { return entry.first.starts_with(start); };
        return start == ")" || std::ranges::any_of(outline_.macros, begins) ||
               std::ranges::any_of(outline_.templates, begins);
    }

    void look_at_neighbours(std::span<const std::string_view> words, std::size_t at, const Context& context) {
        const auto before = [&](std::size_t steps) { return steps <= at ? words[at - steps] : ""; };
        const std::string_view word = words[at];
        if (word == "auto") {
            const std::size_t opener = before(1) == "const" ? 2 : 1;
            has_auto_parameter_ = has_auto_parameter_ || before(opener) == "," ||
                                  (before(opener) == "(" && before(opener + 1) != "for");
        }
        const bool starts_lambda_template =
            word == "<" && before(1) == "]" && (before(2) == "[" || before(2) == "&" || before(2) == "=");
        if (starts_lambda_template) {
            blame("templates");
        } else if (word == "{" && before(1) == "std" && before(2) == "namespace") {
            blame("code in namespace std");
        } else if (word == "section" && before(1) == "(") {
            blame("assembly");
        } else if (context.is_macro && word == pasting_mark && may_begin_a_name(before(1))) {
            blame("macros");
        }
    }

    void expand_template(std::span<const std::string_view> words, const Context& context) {
        const std::string_view name = words.front();
        const bool has_arguments = words.size() > 1 && words[1] == "<";
        if (name == context.own_class && !has_arguments) {
            return;
        }
        for (auto [next, end] = outline_.templates.equal_range(name); next != end && cause_.empty(); ++next) {
            const TemplateDefinition& definition = next->second;
            spend(1, "templates");
            // Calls of a plain function are counted as they run, unless they are forced inline.
            const bool is_counted =
                definition.is_plain_function && !has_arguments && !outline_.forces_inlining;
            if (is_counted && !read_once_.insert(&definition).second) {
                continue;
            }
            // A pack multiplies what it is handed to. Recursion shows as depth.
            if (context.has_pack && !is_counted) {
                blame("templates");
            }
            read(definition.body, {.blamed = "templates",
                                   .depth = context.depth + 1,
                                   .own_class = definition.is_class ? name : "",
                                   .has_pack = std::ranges::count(definition.body, "...") > 0});
        }
    }

    // Returns how many words after the name the expansion replaces.
    std::size_t expand_macro(std::span<const std::string_view> words, Context context) {
        const bool ends_a_macro = context.is_macro && words.size() == 1;
        context = {.blamed = "macros",
                   .depth = context.depth + 1,
                   .is_macro = true,
                   .own_class = {},
                   .has_pack = context.has_pack};
        std::size_t replaced = 0;
        for (auto [next, end] = outline_.macros.equal_range(words.front()); next != end && cause_.empty();
             ++next) {
            const MacroDefinition& macro = next->second;
            spend(1, context.blamed);
            if (!macro.takes_arguments) {
                read(macro.body, context);
            } else if (words.size() > 1 && words[1] == "(") {
                const auto [arguments, length] = macro_arguments(words.subspan(1), macro.parameters.size());
                read(substituted(macro, arguments), context);
                spend(length, context.blamed);
                replaced = length;
            } else if (ends_a_macro || (words.size() > 1 && outline_.macros.contains(words[1]))) {
                blame("macros");  // its arguments come from elsewhere
            }
        }
        return replaced;
    }

    CppWords substituted(const MacroDefinition& macro, const std::vector<CppWords>& arguments) const {
        CppWords words;
        for (const std::string_view word : macro.body) {
            const auto parameter = std::ranges::find(macro.parameters, word);
            if (parameter == macro.parameters.end()) {
                words.push_back(word);
            } else if (words.size() <= enough_) {
                const CppWords& argument =
                    arguments[static_cast<std::size_t>(parameter - macro.parameters.begin())];
                words.insert(words.end(), argument.begin(), argument.end());
            }
        }
        return words;
    }

    const CppOutline& outline_;
    std::uint64_t enough_;
    std::uint64_t spent_ = 0;
    std::string_view cause_;
    std::set<std::string_view> seen_;
    std::set<const TemplateDefinition*> read_once_;
    bool has_auto_parameter_ = false;
};

}  // namespace

std::string unseen_work(const Program& program, std::uint64_t blocks) {
    const CppOutline outline(program);
    return outline.has_odd_includes ? "the preprocessor" : Expansion(outline, blocks).cause();
}

}  // namespace judge::audit
