#include "judge/similarity/live_code.hpp"

#include <algorithm>

namespace judge::similarity {
namespace {

// With fewer live tokens than this, the real work is in routines that a driver calls.
constexpr std::size_t shortest_program = 20;
// The same, if there is no entry point and no routine is used.
constexpr std::size_t shortest_script = 40;

class LivenessSearch {
public:
    LivenessSearch(const Outline& outline, const Syntax& syntax)
        : outline_(outline), is_reached_(count()), is_wanted_(count()), scoped_(count() + 1) {
        code_.is_live.resize(count());
        std::vector<std::uint32_t> scopes;
        std::vector<std::uint64_t> names;
        for (std::uint32_t index = 0; index < count(); ++index) {
            const Statement& statement = outline.statements[index];
            names.clear();
            code_.roles.push_back(role_of(outline, statement, syntax, names));
            for (const std::uint64_t name : names) {
                definitions_.emplace_back(name, index);
            }
            const std::uint32_t parent = statement.parent;
            if (parent == no_statement) {
                scopes.push_back(count());
            } else {
                scopes.push_back(is_scope(parent) ? parent : scopes[parent]);
            }
            scoped_[scopes.back()].push_back(index);
        }
        std::ranges::sort(definitions_);
        is_used_.resize(definitions_.size());
        enter(count());
    }

    void use(std::uint64_t name) {
        auto place = static_cast<std::size_t>(
            std::ranges::lower_bound(definitions_, name, {}, &Definition::first) - definitions_.begin());
        for (; place < definitions_.size() && definitions_[place].first == name && !is_used_[place];
             ++place) {
            is_used_[place] = true;
            const std::uint32_t statement = definitions_[place].second;
            is_wanted_[statement] = true;
            if (is_reached_[statement]) {
                keep(statement);
            }
        }
    }

    // Keeps the routines of this name, even inside a class that nothing names.
    void start_at(std::uint64_t name) {
        for (const auto& [same, statement] :
             std::ranges::equal_range(definitions_, name, {}, &Definition::first)) {
            if (code_.roles[statement] == Role::routine) {
                keep(statement);
            }
        }
    }

    void spread() {
        while (!pending_.empty()) {
            const std::uint32_t statement = pending_.back();
            pending_.pop_back();
            for_own_names(statement, [&](std::uint32_t place) { use(outline_.tokens[place].hash); });
            if (is_scope(statement)) {
                enter(statement);
            }
        }
    }

    bool seems_to_lack_its_driver() const {
        const auto live_tokens = static_cast<std::size_t>(std::ranges::count_if(
            outline_.owners, [&](std::uint32_t owner) { return code_.is_live[owner]; }));
        const bool uses_routine = std::ranges::any_of(definitions_, [&](const Definition& it) {
            return code_.roles[it.second] == Role::routine && code_.is_live[it.second];
        });
        return live_tokens < (uses_routine ? shortest_program : shortest_script);
    }

    std::vector<std::uint64_t> unused_routines() const {
        std::vector<std::uint64_t> names;
        for (const auto& [name, statement] : definitions_) {
            if (is_routine(statement) && !code_.is_live[statement] &&
                (names.empty() || names.back() != name)) {
                names.push_back(name);
            }
        }
        return names;
    }

    LiveCode result() && { return std::move(code_); }

private:
    using Definition = std::pair<std::uint64_t, std::uint32_t>;  // a name, and a statement that defines it

    std::uint32_t count() const { return static_cast<std::uint32_t>(outline_.statements.size()); }
    // Whether what is in its blocks is dead unless it is live itself.
    bool is_scope(std::uint32_t statement) const {
        return code_.roles[statement] != Role::effect && code_.roles[statement] != Role::control;
    }
    bool is_routine(std::uint32_t statement) const {
        return code_.roles[statement] == Role::routine ||
               (code_.roles[statement] == Role::assignment && outline_.statements[statement].has_block());
    }

    template <typename Visit>
    void for_own_names(std::uint32_t statement, Visit visit) const {
        for (std::uint32_t place = outline_.statements[statement].first;
             place < outline_.statements[statement].end;) {
            if (const std::uint32_t owner = outline_.owners[place]; owner != statement) {
                place = outline_.statements[owner].end;
                continue;
            }
            if (outline_.tokens[place].kind == TokenKind::name) {
                visit(place);
            }
            ++place;
        }
    }

    void keep(std::uint32_t statement) {
        for (; statement != no_statement && !code_.is_live[statement];
             statement = outline_.statements[statement].parent) {
            code_.is_live[statement] = true;
            pending_.push_back(statement);
        }
    }

    void enter(std::uint32_t scope) {
        for (const std::uint32_t statement : scoped_[scope]) {
            is_reached_[statement] = true;
            const Role role = code_.roles[statement];
            if (role == Role::effect || is_wanted_[statement]) {
                keep(statement);
            } else if (role == Role::control || role == Role::assignment) {
                use_calls(statement);
            }
        }
    }

    // `unused = solve()` still solves.
    void use_calls(std::uint32_t statement) {
        const std::vector<Token>& tokens = outline_.tokens;
        bool may_call = code_.roles[statement] == Role::control;
        std::uint32_t place = outline_.statements[statement].first;
        for (; place + 1 < outline_.statements[statement].heading_end; ++place) {
            may_call = may_call || tokens[place].kind == TokenKind::assignment;
            if (may_call && tokens[place].kind == TokenKind::name && tokens[place + 1].is("(")) {
                use(tokens[place].hash);
            }
        }
    }

    const Outline& outline_;
    LiveCode code_;
    std::vector<bool> is_reached_;  // the scope that holds the statement is live
    std::vector<bool> is_wanted_;   // a name that the statement defines is used
    std::vector<std::vector<std::uint32_t>>
        scoped_;  // each scope's statements; the last is the whole program
    std::vector<Definition> definitions_;
    std::vector<bool> is_used_;  // by definition
    std::vector<std::uint32_t> pending_;
};

}  // namespace

LiveCode find_live_code(const Outline& outline, const Lexicon& lexicon,
                        std::span<const std::uint64_t> required) {
    LivenessSearch search(outline, lexicon.syntax);
    for (const std::uint64_t name : lexicon.called_implicitly) {
        search.use(name);
    }
    for (const std::uint64_t name : lexicon.entry_points) {
        search.start_at(name);
    }
    for (const std::uint64_t name : required) {
        search.use(name);
    }
    search.spread();
    const std::vector<std::uint64_t> unused = search.unused_routines();
    if (search.seems_to_lack_its_driver()) {
        for (const std::uint64_t name : unused) {
            search.use(name);
        }
        search.spread();
    }
    LiveCode code = std::move(search).result();
    code.unused_routines = unused;
    return code;
}

}  // namespace judge::similarity
