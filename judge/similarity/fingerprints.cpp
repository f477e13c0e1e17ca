#include "judge/similarity/fingerprints.hpp"

#include <algorithm>

namespace judge::similarity {
namespace {

constexpr std::uint32_t shape_length = 8;
constexpr std::uint32_t verbatim_length = 3;
constexpr double least_substance = 0.3;

// Above its spare bits, a fingerprint has its substance, then whether it is verbatim, and then its hash.
constexpr unsigned substance_bits = 3;
constexpr std::uint64_t most_substance = (1U << substance_bits) - 1;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 29U);
}

bool is_any_of(const Token& token, std::initializer_list<std::string_view> texts) {
    return std::ranges::any_of(texts, [&](std::string_view text) { return token.is(text); });
}

class TermWriter {
public:
    TermWriter(const Outline& outline, const LiveCode& code, const Syntax& syntax)
        : outline_(outline), code_(code), syntax_(syntax) {}

    std::vector<Term> run() && {
        std::uint32_t place = 0;
        for (const std::uint32_t file_end : outline_.file_ends) {
            starts_passage_ = true;
            while (place < file_end) {
                place += take(place);
            }
            ++file_;
        }
        std::unordered_map<std::uint64_t, std::uint32_t> last_places;
        for (std::uint32_t index = 0; index < terms_.size(); ++index) {
            if (Term& term = terms_[index]; term.is_name) {
                std::uint32_t& last = last_places.try_emplace(term.hash, index).first->second;
                term.since_same_name = index - last;
                last = index;
            }
        }
        return std::move(terms_);
    }

private:
    bool is_passage(std::uint32_t index) const {
        const Statement& statement = outline_.statements[index];
        const bool is_outermost = statement.parent == no_statement;
        return code_.roles[index] == Role::routine
                   ? is_outermost || statement.has_block()
                   : code_.roles[index] == Role::assignment && is_outermost && statement.has_block();
    }

    // Returns how many tokens it has dealt with.
    std::uint32_t take(std::uint32_t place) {
        const std::uint32_t owner = outline_.owners[place];
        const Statement& statement = outline_.statements[owner];
        if (!code_.is_live[owner]) {
            return place == statement.first ? statement.end - place : 1;
        }
        while (!passage_ends_.empty() && passage_ends_.back() <= place) {
            passage_ends_.pop_back();
            starts_passage_ = true;
        }
        if (place == statement.first && is_passage(owner)) {
            passage_ends_.push_back(statement.end);
            starts_passage_ = true;
        }
        if (code_.roles[owner] == Role::declaration) {
            return 1;
        }
        const auto rest = std::span(outline_.tokens).subspan(place, statement.end - place);
        const std::size_t type = declared_type_length(rest, place == statement.first);
        return static_cast<std::uint32_t>(type > 0 ? type : write(rest));
    }

    std::size_t declared_type_length(std::span<const Token> rest, bool starts_statement) const {
        const std::size_t length = syntax_.types_before_names ? length_of_type(rest) : 0;
        // Elsewhere `a * b` is a product.
        const bool is_sure = starts_statement || rest.front().kind == TokenKind::type ||
                             (length > 0 && std::ranges::none_of(rest.first(length), [](const Token& token) {
                                  return token.is("*") || token.is("&") || token.is("**");
                              }));
        return is_sure ? length : 0;
    }

    void add(const Token& token, std::uint64_t hash, bool computes) {
        terms_.push_back({.hash = hash,
                          .span = {.file = file_, .begin = token.begin, .end = token.end},
                          .is_name = token.kind == TokenKind::name,
                          .computes = computes,
                          .starts_passage = starts_passage_});
        starts_passage_ = false;
    }

    std::size_t write(std::span<const Token> rest) {
        const Token& token = rest.front();
        switch (token.kind) {
            case TokenKind::name:
                return write_name(rest);
            case TokenKind::symbol:
            case TokenKind::assignment:
                return write_symbol(rest);
            case TokenKind::open_bracket:
                if (token.is("[")) {
                    add(token, token.hash, true);
                }
                break;
            case TokenKind::close_bracket:
                // It is no term, but a marked match looks cut short without it.
                if (!starts_passage_) {
                    terms_.back().span.end = token.end;
                }
                break;
            case TokenKind::number:
                add(token, token.hash, true);
                break;
            case TokenKind::text:
                add(token, hash_of("\"\""), false);
                break;
            case TokenKind::loop:
                add(token, hash_of("for"), true);
                break;
            case TokenKind::condition:
                add(token, hash_of("if"), true);
                break;
            case TokenKind::keyword:
            case TokenKind::definition:
                add(token, token.hash, false);
                break;
            default:
                break;
        }
        return 1;
    }

    // `std::max` and `System.out.println` are one term each, like any other name.
    std::size_t write_name(std::span<const Token> rest) {
        std::size_t last = 0;
        while (last + 2 < rest.size() && is_any_of(rest[last + 1], {"::", "."}) &&
               rest[last + 2].kind == TokenKind::name) {
            last += 2;
        }
        add(rest.front(), rest[last > 0 && rest[1].is(".") ? 0 : last].hash, false);
        terms_.back().span.end = rest[last].end;
        return last + 1;
    }

    // `++i`, `i++`, `i += 1` and `i = i + 1` are the same two terms.
    std::size_t write_step(std::span<const Token> rest) {
        const Token& token = rest.front();
        const bool is_prefix =
            rest.size() > 1 && rest[1].kind == TokenKind::name && rest[1].begin == token.end;
        Token step = token;
        if (is_prefix) {
            add(rest[1], rest[1].hash, false);
            terms_.back().span.begin = token.begin;
            step.end = rest[1].end;
        }
        add(step, hash_of(token.is("++") ? "+=" : "-="), true);
        return is_prefix ? 2 : 1;
    }

    std::size_t write_symbol(std::span<const Token> rest) {
        const Token& token = rest.front();
        if (token.is("++") || token.is("--")) {
            return write_step(rest);
        }
        if (token.kind == TokenKind::assignment) {
            return write_assignment(rest);
        }
        if (!token.is(",") && !token.is(":")) {
            add(token, token.hash, !is_any_of(token, {".", "<<", ">>"}));
        }
        return 1;
    }

    std::size_t write_assignment(std::span<const Token> rest) {
        static constexpr std::array<std::pair<std::string_view, std::string_view>, 3> updates{
            {{"+", "+="}, {"-", "-="}, {"*", "*="}}};
        const bool is_plain = is_any_of(rest.front(), {"=", ":="});
        std::uint64_t hash = is_plain ? hash_of("=") : rest.front().hash;
        std::size_t length = 1;
        if (is_plain && rest.size() > 3 && !terms_.empty() && terms_.back().hash == rest[1].hash) {
            for (const auto& [operation, update] : updates) {
                if (rest[2].is(operation)) {
                    hash = hash_of(update);
                    length = 3;
                }
            }
        }
        const bool is_update = hash != hash_of("=");
        length += is_update && length < rest.size() && rest[length].is("1") ? 1U : 0U;
        add(rest.front(), hash, is_update);
        terms_.back().span.end = rest[length - 1].end;
        return length;
    }

    const Outline& outline_;
    const LiveCode& code_;
    const Syntax& syntax_;
    std::vector<Term> terms_;
    std::vector<std::uint32_t> passage_ends_;
    std::uint32_t file_ = 0;
    bool starts_passage_ = true;
};

std::uint64_t fingerprint_of(std::uint64_t hash, bool verbatim, std::uint64_t substance) {
    return ((hash << 1U | (verbatim ? 1U : 0U)) << substance_bits | substance) << spare_bits;
}

// In a run's shape, a name stands only for where in the run it was last seen. So `a[i] = a[i - 1]` matches
// `x[k] = x[k - 1]`, but not `a[i] = b[j - 1]`.
void add_runs_from(std::uint32_t first, Analysis& analysis) {
    const std::vector<Term>& terms = analysis.terms;
    std::uint64_t shape = 0;
    std::uint64_t wording = 0;
    std::uint64_t computing = 0;
    for (std::uint32_t length = 1; length <= shape_length && first + length <= terms.size(); ++length) {
        const Term& term = terms[first + length - 1];
        if (term.starts_passage && length > 1) {
            return;
        }
        const std::uint64_t name = term.since_same_name < length ? term.since_same_name + 1 : 1;
        shape = mixed(shape, term.is_name ? name : term.hash);
        wording = mixed(wording, term.hash);
        computing += term.computes ? 1 : 0;
        const bool verbatim = length == verbatim_length && terms[first].is_name;
        if (verbatim || length == shape_length) {
            const std::uint64_t substance = std::min(most_substance, 2 * most_substance * computing / length);
            analysis.runs.push_back(
                {.fingerprint = fingerprint_of(verbatim ? wording : shape, verbatim, substance),
                 .first = first,
                 .length = length});
        }
    }
}

}  // namespace

Analysis analyse(const Submission& submission, const Lexicon& lexicon,
                 std::span<const std::uint64_t> required) {
    Outline outline;
    for (const auto& [name, text] : submission.files) {
        outline.add_file(text, lexicon);
    }
    LiveCode code = find_live_code(outline, lexicon, required);
    Analysis analysis{.terms = TermWriter(outline, code, lexicon.syntax).run(),
                      .runs = {},
                      .unused_routines = std::move(code.unused_routines)};
    for (std::uint32_t first = 0; first < analysis.terms.size(); ++first) {
        add_runs_from(first, analysis);
    }
    return analysis;
}

double substance_of(std::uint64_t fingerprint) {
    const auto share = static_cast<double>(fingerprint >> spare_bits & most_substance) / most_substance;
    return least_substance + (1 - least_substance) * share;
}

bool is_verbatim(std::uint64_t fingerprint) {
    return (fingerprint >> (spare_bits + substance_bits) & 1U) != 0;
}

}  // namespace judge::similarity
