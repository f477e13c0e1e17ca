#include "judge/similarity/similarity.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "judge/base/parallel.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/similarity/index.hpp"
#include "judge/similarity/matches.hpp"

namespace judge::similarity {
namespace {

using Hashes = std::vector<std::uint64_t>;

// A routine that most submissions define and do not call is what the assignment asks for.
constexpr std::size_t fewest_definers = 4;
constexpr double share_of_definers = 0.6;

void sort_once_each(Hashes& hashes) {
    std::ranges::sort(hashes);
    hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
}

Hashes fingerprints_in(const Analysis& analysis) {
    Hashes fingerprints(analysis.runs.size());
    std::ranges::transform(analysis.runs, fingerprints.begin(), &Run::fingerprint);
    sort_once_each(fingerprints);
    return fingerprints;
}

bool is_too_large(const Submission& submission) {
    std::size_t size = 0;
    for (const auto& [name, text] : submission.files) {
        size += text.size();
    }
    return size > largest_submission.count;
}

class Comparer {
public:
    Comparer(const std::vector<Submission>& submissions, const Options& options)
        : submissions_(submissions), options_(options), entry_of_(submissions.size()) {
        for (const std::vector<Submission>* list : {&submissions, &options.base}) {
            for (const Submission& it : *list) {
                if (!lexicons_.contains(it.syntax)) {
                    lexicons_.emplace(it.syntax, it.syntax != nullptr ? *it.syntax : Syntax());
                }
            }
        }
    }

    Comparison run() && {
        list_entries();
        const Hashes base = read_base();
        read_entries();
        const Index index(entries_, base);
        found_.pairs = index.pairs(options_);
        rank_pairs();
        find_clusters();
        found_.matches.resize(std::min(found_.pairs.size(), options_.marked_pairs));
        parallel_for(found_.matches.size(), options_.jobs, [&](std::size_t place) {
            report("Marking", place, found_.matches.size());
            const std::size_t a = entry_of_[found_.pairs[place].a];
            found_.matches[place] =
                find_matches(analysis_of(a), analysis_of(entry_of_[found_.pairs[place].b]),
                             [&](std::uint64_t it) { return index.rarity(a, it); });
        });
        return std::move(found_);
    }

private:
    void report(std::string_view activity, std::size_t done, std::size_t total) const {
        if (options_.progress != nullptr) {
            options_.progress->show(activity, done, total);
        }
    }

    Analysis analysis_of(std::size_t entry) const {
        const Submission& submission = submissions_[entries_[entry].submission];
        return analyse(submission, lexicons_.at(submission.syntax), required_[entries_[entry].problem]);
    }

    void list_entries() {
        for (std::size_t place = 0; place < submissions_.size(); ++place) {
            if (submissions_[place].files.empty()) {
                found_.skipped.push_back({.submission = place, .reason = "it has no source"});
            } else if (is_too_large(submissions_[place])) {
                found_.skipped.push_back(
                    {.submission = place, .reason = "it is larger than " + to_text(largest_submission)});
            } else if (entries_.size() >> spare_bits != 0) {
                found_.skipped.push_back({.submission = place, .reason = "there are too many submissions"});
            } else {
                entries_.push_back({.submission = place, .is_background = submissions_[place].is_background});
            }
        }
        std::ranges::stable_sort(entries_, {}, [&](const Indexed& it) {
            return std::tie(submissions_[it.submission].problem, submissions_[it.submission].author);
        });
        for (std::size_t entry = 1; entry < entries_.size(); ++entry) {
            const Submission& last = submissions_[entries_[entry - 1].submission];
            const Submission& next = submissions_[entries_[entry].submission];
            const bool same_problem = last.problem == next.problem;
            const bool same_author = same_problem && last.author == next.author && !next.author.empty();
            entries_[entry].problem = entries_[entry - 1].problem + (same_problem ? 0 : 1);
            entries_[entry].author = entries_[entry - 1].author + (same_author ? 0 : 1);
            entry_of_[entries_[entry].submission] = entry;
        }
    }

    // All of it counts as handed out, whether the handout itself calls it or not.
    Hashes read_base() const {
        Hashes base;
        for (const Submission& handout : options_.base) {
            const Lexicon& lexicon = lexicons_.at(handout.syntax);
            for (const Hashes& required : {Hashes(), all_names_in(handout, lexicon)}) {
                const Hashes part = fingerprints_in(analyse(handout, lexicon, required));
                base.insert(base.end(), part.begin(), part.end());
            }
        }
        sort_once_each(base);
        return base;
    }

    static Hashes all_names_in(const Submission& handout, const Lexicon& lexicon) {
        std::vector<Token> tokens;
        for (const auto& [name, text] : handout.files) {
            tokenize(text, lexicon, tokens);
        }
        Hashes names(tokens.size());
        std::ranges::transform(tokens, names.begin(), &Token::hash);
        return names;
    }

    void read_entries() {
        required_.resize(entries_.empty() ? 0 : entries_.back().problem + 1);
        std::vector<Hashes> unused(entries_.size());
        const auto read = [&](std::size_t entry) {
            report("Reading", entry, entries_.size());
            Analysis analysis = analysis_of(entry);
            entries_[entry].fingerprints = fingerprints_in(analysis);
            unused[entry] = std::move(analysis.unused_routines);
        };
        parallel_for(entries_.size(), options_.jobs, read);
        find_required(unused);
        parallel_for(entries_.size(), options_.jobs, [&](std::size_t entry) {
            if (!required_[entries_[entry].problem].empty()) {
                read(entry);
            }
        });
    }

    void find_required(const std::vector<Hashes>& unused) {
        for (std::size_t first = 0, end = 0; first < entries_.size(); first = end) {
            std::unordered_map<std::uint64_t, std::size_t> definers;
            std::size_t authors = 0;
            for (; end < entries_.size() && entries_[end].problem == entries_[first].problem; ++end) {
                if (end == first || entries_[end].author != entries_[end - 1].author) {
                    ++authors;
                    std::ranges::for_each(unused[end], [&](std::uint64_t name) { ++definers[name]; });
                }
            }
            for (const auto& [name, count] : definers) {
                if (count >= fewest_definers &&
                    static_cast<double>(count) >= share_of_definers * static_cast<double>(authors)) {
                    required_[entries_[first].problem].push_back(name);
                }
            }
        }
    }

    std::uint32_t author_of(std::size_t submission) const { return entries_[entry_of_[submission]].author; }

    void rank_pairs() {
        std::ranges::sort(found_.pairs, {}, [](const Pair& it) { return std::tuple(-it.score, it.a, it.b); });
        if (entries_.empty() || entries_.back().author + 1 == entries_.size()) {
            return;
        }
        std::set<std::pair<std::uint32_t, std::uint32_t>> seen;
        std::vector<Pair> best;
        for (const Pair& pair : found_.pairs) {
            if (seen.insert(std::minmax({author_of(pair.a), author_of(pair.b)})).second) {
                best.push_back(pair);
            }
        }
        found_.pairs = std::move(best);
    }

    // Where every pair is listed, the clusters are still those of the pairs that are worth a look.
    void find_clusters() {
        const double least = options_.threshold > 0 ? options_.threshold : default_threshold;
        const std::span<const Pair> close(
            found_.pairs.begin(),
            std::ranges::partition_point(found_.pairs, [&](const Pair& it) { return it.score >= least; }));
        std::vector<std::uint32_t> leaders(entries_.size());
        std::iota(leaders.begin(), leaders.end(), 0);
        const auto leader_of = [&](std::size_t submission) {
            std::uint32_t author = author_of(submission);
            while (leaders[author] != author) {
                author = leaders[author] = leaders[leaders[author]];
            }
            return author;
        };
        for (const Pair& pair : close) {
            const std::uint32_t leader = leader_of(pair.b);
            leaders[leader_of(pair.a)] = leader;
        }
        std::map<std::uint32_t, std::size_t> places;
        std::vector<bool> is_member(submissions_.size());
        for (const Pair& pair : close) {
            const auto [place, is_new] = places.emplace(leader_of(pair.a), places.size());
            if (is_new) {
                found_.clusters.push_back({.members = {}, .score = pair.score});
            }
            for (const std::size_t submission : {pair.a, pair.b}) {
                if (!is_member[submission]) {
                    is_member[submission] = true;
                    found_.clusters[place->second].members.push_back(submission);
                }
            }
        }
    }

    const std::vector<Submission>& submissions_;
    const Options& options_;
    std::map<const Syntax*, Lexicon> lexicons_;
    std::vector<Indexed> entries_;
    std::vector<std::size_t> entry_of_;  // by submission
    std::vector<Hashes> required_;       // by problem
    Comparison found_;
};

}  // namespace

std::map<std::string, std::string> plain_files(const std::map<std::string, std::string>& sent) {
    std::map<std::string, std::string> files;
    for (const auto& [name, bytes] : sent) {
        if (std::string text = plain_text(bytes); !looks_binary(text)) {
            files.emplace(name, std::move(text));
        }
    }
    return files;
}

Comparison compare(const std::vector<Submission>& submissions, const Options& options) {
    return Comparer(submissions, options).run();
}

}  // namespace judge::similarity
