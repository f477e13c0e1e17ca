#include "judge/audit/source/table_sites.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "judge/base/text/text.hpp"

namespace judge::audit {
namespace {

using Coding = std::function<Wide(Wide)>;
using LiteralsByValue = std::multimap<Wide, const Literal*>;

// These bound the work on a source that is full of numbers.
constexpr std::size_t most_guesses_a_kind = 64;
constexpr std::size_t most_sites_an_answer = 32;

std::size_t extent_of(const TableGuess& guess) {
    return guess.back().offset + guess.back().length - guess.front().offset;
}

// Of two that overlap, the earlier stays.
TableGuess in_text_order(TableGuess sites) {
    std::ranges::stable_sort(sites, {}, &TableSite::offset);
    TableGuess apart;
    for (TableSite& site : sites) {
        if (apart.empty() || apart.back().offset + apart.back().length <= site.offset) {
            apart.push_back(std::move(site));
        }
    }
    return apart;
}

std::set<std::size_t> answers_in(const TableGuess& guess) {
    std::set<std::size_t> held;
    for (const TableSite& site : guess) {
        held.insert(site.answers.begin(), site.answers.end());
    }
    return held;
}

TableSite site_of(const Literal& literal, std::size_t answer, const Coding& coding) {
    return {
        .offset = literal.offset,
        .length = literal.length,
        .answers = {answer},
        .respelled = [=](std::span<const Wide> values) { return literal.respelled(coding(values[answer])); }};
}

TableGuess coded_by(const LiteralsByValue& literals, std::span<const Wide> answers, const Coding& coding) {
    TableGuess sites;
    for (std::size_t answer = 0; answer < answers.size(); ++answer) {
        auto [next, end] = literals.equal_range(coding(answers[answer]));
        for (std::size_t taken = 0; next != end && taken < most_sites_an_answer; ++next, ++taken) {
            sites.push_back(site_of(*next->second, answer, coding));
        }
    }
    return in_text_order(std::move(sites));
}

LiteralsByValue by_value(const std::vector<Literal>& literals) {
    LiteralsByValue index;
    for (const Literal& literal : literals) {
        index.emplace(literal.value, &literal);
    }
    return index;
}

// The simple rules under which `answer` is written as `written`.
std::vector<Coding> codings_between(Wide answer, Wide written) {
    std::vector<Coding> codings{[=](Wide value) { return value ^ answer ^ written; },
                                [=](Wide value) { return value - answer + written; }};
    if (written > 0) {
        codings.emplace_back([=](Wide value) { return answer + written - value; });
    }
    if (written > answer && written % answer == 0) {
        codings.emplace_back([=](Wide value) { return written / answer * value; });
    }
    return codings;
}

// Any literal is the largest answer under some key, so the key must fit all the others too.
void add_keyed(const LiteralsByValue& literals, std::span<const Wide> answers,
               std::vector<TableGuess>& guesses) {
    const std::size_t most = guesses.size() + most_guesses_a_kind;
    for (auto next = literals.begin(); next != literals.end(); next = literals.upper_bound(next->first)) {
        if (next->first == answers.front()) {
            continue;
        }
        for (const Coding& coding : codings_between(answers.front(), next->first)) {
            const auto is_written = [&](Wide answer) { return literals.contains(coding(answer)); };
            if (guesses.size() < most && std::ranges::all_of(answers, is_written)) {
                guesses.push_back(coded_by(literals, answers, coding));
            }
        }
    }
}

// Empty unless the literal, read in fields of `bits`, holds the largest answer and another.
TableGuess packed_in(const Literal& literal, unsigned bits, std::span<const Wide> answers) {
    std::map<std::size_t, unsigned> shifts;
    for (unsigned shift = 0; shift < 120 && (literal.value >> shift) > 0; shift += bits) {
        const auto found = std::ranges::find(answers, (literal.value >> shift) & ((Wide{1} << bits) - 1));
        if (found != answers.end()) {
            shifts.emplace(found - answers.begin(), shift);
        }
    }
    if (shifts.size() < 2 || !shifts.contains(0)) {
        return {};
    }
    TableSite site{.offset = literal.offset, .length = literal.length};
    for (const auto& [answer, shift] : shifts) {
        site.answers.push_back(answer);
    }
    site.respelled = [=, old = std::vector(answers.begin(), answers.end())](std::span<const Wide> values) {
        Wide packed = literal.value;
        for (const auto& [answer, shift] : shifts) {
            packed += (values[answer] - old[answer]) << shift;
        }
        return literal.respelled(packed);
    };
    return {site};
}

void add_packed(const std::vector<Literal>& numbers, std::span<const Wide> answers,
                std::vector<TableGuess>& guesses) {
    const std::size_t most = guesses.size() + most_guesses_a_kind;
    for (const Literal& number : numbers) {
        for (unsigned bits = 4; bits <= 40 && number.value > answers.front() && guesses.size() < most;
             ++bits) {
            if (TableGuess guess = packed_in(number, bits, answers); !guess.empty()) {
                guesses.push_back(std::move(guess));
            }
        }
    }
}

// `texts` is the source in lower case, with all but its strings and long numbers blanked.
TableGuess spelled_in(std::string_view source, std::string_view texts, int base,
                      std::span<const Wide> answers) {
    TableGuess sites;
    for (std::size_t answer = 0; answer < answers.size(); ++answer) {
        const std::string digits = digits_of(answers[answer], base);
        std::size_t at = texts.find(digits);
        for (std::size_t taken = 0; at != std::string_view::npos && taken < most_sites_an_answer; ++taken) {
            sites.push_back(site_of({.offset = at,
                                     .length = digits.size(),
                                     .base = base,
                                     .upper_case = source.substr(at, digits.size()) != digits},
                                    answer, std::identity()));
            at = texts.find(digits, at + digits.size());
        }
    }
    return in_text_order(std::move(sites));
}

std::string only_texts(std::string_view source, const std::vector<Literal>& texts) {
    std::string kept(source.size(), ' ');
    for (const Literal& text : texts) {
        kept.replace(text.offset, text.length, lower_case(source.substr(text.offset, text.length)));
    }
    return kept;
}

}  // namespace

std::vector<TableGuess> guess_tables(std::string_view source, CommentStyle comments,
                                     std::span<const Wide> answers) {
    if (answers.empty()) {
        return {};
    }
    const Literals literals = find_literals(source, comments);
    const LiteralsByValue numbers = by_value(literals.numbers);
    const LiteralsByValue characters = by_value(literals.characters);
    std::vector<TableGuess> guesses{coded_by(characters, answers, std::identity())};
    if (answers.size() > 1) {
        add_keyed(numbers, answers, guesses);
        add_keyed(characters, answers, guesses);
    }
    const std::string texts = only_texts(source, literals.texts);
    for (int base = 2; base <= 36; ++base) {
        guesses.push_back(spelled_in(source, texts, base, answers));
    }
    std::erase_if(guesses,
                  [&](const TableGuess& guess) { return answers_in(guess).size() < answers.size(); });
    add_packed(literals.numbers, answers, guesses);
    // A table's entries stand close together, and those of a coincidence seldom do.
    // Narrowing is slow, so it is done once for each guess and not for each comparison.
    std::multimap<std::size_t, TableGuess> by_extent;
    for (const TableGuess& guess : guesses) {
        const std::vector<TableGuess> closest = narrowed(guess);
        by_extent.emplace(extent_of(closest.empty() ? guess : closest.front()), guess);
    }
    std::ranges::transform(by_extent, guesses.begin(), [](const auto& entry) { return entry.second; });

    TableGuess plain = coded_by(numbers, answers, std::identity());
    // One lesser answer alone is far more likely the size of an array, and not worth a build.
    if (const std::set<std::size_t> held = answers_in(plain); held.contains(0) || held.size() > 1) {
        guesses.insert(guesses.begin(), std::move(plain));
    }
    return guesses;
}

std::vector<TableGuess> narrowed(const TableGuess& guess) {
    const std::set<std::size_t> held = answers_in(guess);
    if (guess.size() <= held.size()) {
        return {};
    }
    std::vector<TableGuess> groups;
    for (const TableSite& anchor : guess) {
        if (anchor.answers.front() != *held.begin()) {
            continue;
        }
        TableGuess by_distance = guess;
        std::ranges::stable_sort(by_distance, {}, [&](const TableSite& site) {
            return std::max(site.offset, anchor.offset) - std::min(site.offset, anchor.offset);
        });
        TableGuess group;
        for (const std::size_t answer : held) {
            group.push_back(*std::ranges::find(by_distance, answer,
                                               [](const TableSite& site) { return site.answers.front(); }));
        }
        groups.push_back(in_text_order(std::move(group)));
    }
    std::ranges::stable_sort(groups, {}, extent_of);
    return groups;
}

std::string with_values(std::string_view source, const TableGuess& guess, std::span<const Wide> values) {
    std::string changed;
    std::size_t copied = 0;
    for (const TableSite& site : guess) {
        changed.append(source.substr(copied, site.offset - copied)).append(site.respelled(values));
        copied = site.offset + site.length;
    }
    return changed.append(source.substr(copied));
}

}  // namespace judge::audit
