#include "judge/similarity/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge::similarity {
namespace {

// These keep the page small enough to open.
constexpr std::size_t most_listed_pairs = 1000;
constexpr std::size_t most_listed_clusters = 200;
constexpr Bytes room_for_sources = mebibytes(16);
constexpr std::size_t match_colours = 6;

// Colours are translucent and the text's own is inherited, so that it fits a light page or a dark one.
constexpr std::string_view similarity_css = R"(
.similarity { overflow-wrap: anywhere }
.similarity .sim-note { opacity: .75; max-width: 60em }
.similarity .sim-cluster { border: 1px solid #8885; border-radius: 8px; margin: 1em 0; padding: .75em 1em }
.similarity h3 { margin: 0 0 .25em; font-size: 1.05em }
.similarity .sim-cluster > p { margin: 0 0 .5em }
.similarity .sim-pair { border-top: 1px solid #8883; margin: 0; padding: .35em 0 }
.similarity div.sim-pair { padding-left: 1.05em }
.similarity summary { cursor: pointer }
.similarity .sim-score { display: inline-block; min-width: 3.2em; font-variant-numeric: tabular-nums }
.similarity meter { width: 5em; margin-right: .6em; accent-color: #69f }
.similarity meter::-webkit-meter-optimum-value { background: #5b7fe0 }
.similarity meter::-moz-meter-bar { background: #5b7fe0 }
.similarity .sim-tag { background: #e9a32355; border-radius: 1em; font-size: .85em; margin-left: .5em; padding: .1em .6em }
.similarity .sim-output { background: #e9a32326; border-radius: 6px; margin: .5em 0; padding: .5em .75em }
.similarity .sim-output pre { margin: .25em 0 0; white-space: pre-wrap }
.similarity .sim-sides { display: grid; gap: .75em; grid-template-columns: repeat(auto-fit, minmax(min(22em, 100%), 1fr)); margin: .5em 0 }
.similarity .sim-side { border: 1px solid #8885; border-radius: 6px; min-width: 0 }
.similarity .sim-side > b, .similarity .sim-file { background: #8882; display: block; margin: 0; padding: .3em .6em }
.similarity .sim-text { max-height: 80vh; overflow: auto; scroll-padding-top: 3em }
.similarity .sim-text pre { background: none; border: 0; counter-reset: line; font: 13px/1.45 ui-monospace, Menlo, Consolas, monospace; margin: 0; max-height: none; overflow: visible; padding: .4em .5em .4em 3.6em; tab-size: 4; white-space: pre-wrap }
.similarity .sim-text i::before { content: counter(line); counter-increment: line; display: inline-block; font-style: normal; margin-left: -3.6em; opacity: .5; padding-right: .8em; text-align: right; width: 3.6em; box-sizing: border-box }
.similarity .sim-text a { border-radius: 2px; color: inherit; text-decoration: none }
.similarity .sim-text a:target { outline: 2px solid currentColor }
.similarity .sim-0 { background: #f5b70052 } .similarity .sim-1 { background: #3d9bff47 }
.similarity .sim-2 { background: #2fbf6247 } .similarity .sim-3 { background: #ff5c8a42 }
.similarity .sim-4 { background: #a06bff47 } .similarity .sim-5 { background: #12c2c247 }
.similarity .sim-common { background: #8883 }
@media print { .similarity .sim-text { max-height: none } .similarity a { print-color-adjust: exact } }
)";

std::string as_page_text(std::string_view text) {
    return html_escaped(printable(with_stray_bytes_as_latin1(text)));
}

struct Mark {
    SourceSpan span;
    std::size_t number = 0;
    bool is_common = false;
};

// An empty <i> at the start of each line shows its number.
std::string numbered_lines(std::string_view text) {
    return replace_all(as_page_text(text), "\n", "\n<i></i>");
}

// `marks` are in the order of the text. Any that do not fit it are left out.
std::string marked_file(std::string_view text, std::span<const Mark> marks, std::string_view own_id,
                        std::string_view other_id) {
    text.remove_suffix(text.ends_with('\n') ? 1 : 0);
    std::string html = "<pre><i></i>";
    std::size_t done = 0;
    for (const auto& [span, number, is_common] : marks) {
        if (span.begin < done || span.begin >= std::min<std::size_t>(span.end, text.size())) {
            continue;
        }
        html += numbered_lines(text.substr(done, span.begin - done));
        html +=
            fmt::format(R"(<a id="{0}{2}" href="#{1}{2}" class="sim-{3}" title="Match {2}">{4}</a>)", own_id,
                        other_id, number + 1, is_common ? "common" : std::to_string(number % match_colours),
                        numbered_lines(text.substr(span.begin, span.end - span.begin)));
        done = std::min<std::size_t>(span.end, text.size());
    }
    return html + numbered_lines(text.substr(done)) + "</pre>";
}

std::string marked_side(const Submission& submission, const std::vector<SourceMatch>& matches,
                        SourceSpan SourceMatch::* side, std::string_view own_id, std::string_view other_id) {
    std::vector<Mark> marks;
    marks.reserve(matches.size());
    for (const SourceMatch& match : matches) {
        marks.push_back({.span = match.*side, .number = marks.size(), .is_common = match.is_common});
    }
    std::ranges::sort(marks, {}, [](const Mark& it) { return std::pair(it.span.file, it.span.begin); });
    std::string html = fmt::format(R"(<div class="sim-side"><b>{}</b><div class="sim-text" tabindex="0">)",
                                   as_page_text(submission.name));
    std::uint32_t file = 0;
    for (const auto& [name, text] : submission.files) {
        if (submission.files.size() > 1) {
            html += fmt::format(R"(<p class="sim-file">{}</p>)", as_page_text(name));
        }
        html += marked_file(
            text, std::ranges::equal_range(marks, file++, {}, [](const Mark& it) { return it.span.file; }),
            own_id, other_id);
    }
    return html + "</div></div>";
}

class SectionWriter {
public:
    SectionWriter(const std::vector<Submission>& submissions, const Comparison& comparison)
        : submissions_(submissions), comparison_(comparison) {}

    std::string clusters_and_pairs() {
        const std::vector<Cluster>& clusters = comparison_.clusters;
        const std::size_t shown = std::min(clusters.size(), most_listed_clusters);
        std::vector<std::size_t> cluster_of(submissions_.size(), shown);
        for (std::size_t cluster = 0; cluster < shown; ++cluster) {
            for (const std::size_t member : clusters[cluster].members) {
                cluster_of[member] = cluster;
            }
        }
        std::vector<std::string> rows(shown + 1);
        for (std::size_t place = 0; place < std::min(comparison_.pairs.size(), most_listed_pairs); ++place) {
            const Pair& pair = comparison_.pairs[place];
            rows[cluster_of[pair.a] == cluster_of[pair.b] ? cluster_of[pair.a] : shown] += row(place);
        }
        std::string html;
        for (std::size_t cluster = 0; cluster < shown; ++cluster) {
            html += fmt::format(
                "<section class=\"sim-cluster\"><h3>Cluster {}: {}, up to {} similar</h3>{}\n{}</section>\n",
                cluster + 1, counted(clusters[cluster].members.size(), "submission"),
                percent_text(clusters[cluster].score), members(clusters[cluster]), rows[cluster]);
        }
        if (!rows.back().empty()) {
            html += "<section class=\"sim-cluster\"><h3>Other pairs</h3>\n" + rows.back() + "</section>\n";
        }
        return html + what_is_left_out();
    }

private:
    std::string name(std::size_t submission) const { return as_page_text(submissions_[submission].name); }

    // Two are named by their pair.
    std::string members(const Cluster& cluster) const {
        std::string names;
        for (const std::size_t member : cluster.members) {
            names += (names.empty() ? "" : " · ") + name(member);
        }
        return cluster.members.size() > 2 ? "<p>" + names + "</p>" : "";
    }

    std::string row(std::size_t place) {
        const Pair& pair = comparison_.pairs[place];
        const std::vector<SharedWrongOutput> outputs = shared_wrong_outputs(submissions_, pair);
        const std::string summary = fmt::format(
            R"(<b class="sim-score">{}</b><meter value="{:.2f}" aria-hidden="true"></meter>{} and {}{})",
            percent_text(pair.score), pair.score, name(pair.a), name(pair.b),
            outputs.empty() ? "" : R"( <span class="sim-tag">same unusual wrong output</span>)");
        if (place >= comparison_.matches.size() || written_ > room_for_sources.count) {
            return "<div class=\"sim-pair\">" + summary + "</div>\n";
        }
        const std::string sides =
            html_side_by_side(submissions_[pair.a], submissions_[pair.b], comparison_.matches[place], outputs,
                              fmt::format("sim{}", place + 1));
        written_ += sides.size();
        ++with_sources_;
        return fmt::format("<details class=\"sim-pair\"{}><summary>{}</summary>{}</details>\n",
                           place == 0 ? " open" : "", summary, sides);
    }

    std::string what_is_left_out() const {
        const std::size_t pairs = comparison_.pairs.size();
        std::string html;
        if (with_sources_ < pairs) {
            html += fmt::format(
                "<p class=\"sim-note\">Of {}, the {} most similar are listed, and {} of those "
                "can be opened.</p>\n",
                counted(pairs, "pair"), std::min(pairs, most_listed_pairs), with_sources_);
        }
        for (const Skipped& skipped : comparison_.skipped) {
            html += fmt::format("<p class=\"sim-note\">{} was not compared: {}.</p>\n",
                                name(skipped.submission), as_page_text(skipped.reason));
        }
        return html;
    }

    const std::vector<Submission>& submissions_;
    const Comparison& comparison_;
    std::size_t written_ = 0;
    std::size_t with_sources_ = 0;
};

}  // namespace

std::string percent_text(double score) {
    return fmt::format("{}%", std::floor(score * 100 + 1e-6));
}

std::string html_side_by_side(const Submission& a, const Submission& b,
                              const std::vector<SourceMatch>& matches,
                              const std::vector<SharedWrongOutput>& outputs, std::string_view id) {
    std::string html;
    for (const SharedWrongOutput& shared : outputs) {
        html += fmt::format(R"(<div class="sim-output">On the test {}, both print this wrong output, {}.)"
                            "<pre>{}</pre></div>",
                            as_page_text(shared.test),
                            shared.authors > 2 ? "in common with " + counted(shared.authors - 2, "other")
                                               : "and nobody else does",
                            html_escaped(printable(excerpt(trimmed(shared.output), Bytes{300}))));
    }
    const std::string id_a = fmt::format("{}a", id);
    const std::string id_b = fmt::format("{}b", id);
    return html + R"(<div class="sim-sides">)" + marked_side(a, matches, &SourceMatch::a, id_a, id_b) +
           marked_side(b, matches, &SourceMatch::b, id_b, id_a) + "</div>";
}

std::string html_section(const std::vector<Submission>& submissions, const Options& options,
                         const Comparison& comparison) {
    const std::size_t pairs = comparison.pairs.size();
    std::string html =
        fmt::format("<div class=\"similarity\">\n<p>Among {}, {} at least {} similar.</p>\n",
                    counted(submissions.size() - comparison.skipped.size(), "submission"),
                    (pairs == 0 ? "no pair" : counted(pairs, "pair")) + (pairs > 1 ? " are" : " is"),
                    percent_text(options.threshold));
    if (pairs > 0) {
        html +=
            "<p class=\"sim-note\">Similarity is a reason to look, and proves nothing: short programs for "
            "one task "
            "can be alike by chance. Layout, comments, renaming and unused code make no difference to it, "
            "and code "
            "that was handed out or that many have counts for little. A passage has the same colour on both "
            "sides, "
            "and a click on it shows its counterpart. Grey marks what many have.</p>\n";
    }
    return html + SectionWriter(submissions, comparison).clusters_and_pairs() + "</div>\n";
}

std::string_view html_style() {
    return similarity_css;
}

std::string html_page(std::string_view title, const std::vector<Submission>& submissions,
                      const Options& options, const Comparison& comparison) {
    return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 15px/1.45 system-ui, sans-serif; max-width: 100em; margin: 1.5em auto; padding: 0 1em }}
h1 {{ font-size: 1.5em; overflow-wrap: anywhere }}{1}</style>
<h1>{0}</h1>
{2}</html>
)",
                       as_page_text(title), similarity_css, html_section(submissions, options, comparison));
}

}  // namespace judge::similarity
