#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/similarity/similarity.hpp"

namespace judge::similarity {

// "93%". It is rounded down, so that only a whole match is 100%.
std::string percent_text(double score);

// The clusters, and the most similar pairs side by side, as one <div class="similarity"> for a page that has
// its own heading above it. It needs html_style() and no script. Its ids and classes start with "sim".
std::string html_section(const std::vector<Submission>& submissions, const Options& options,
                         const Comparison& comparison);
// Two sources with their matches marked. The ids of its elements start with `id`.
std::string html_side_by_side(const Submission& a, const Submission& b,
                              const std::vector<SourceMatch>& matches,
                              const std::vector<SharedWrongOutput>& outputs, std::string_view id);
// For a <style> element. Its rules reach nothing outside the section.
std::string_view html_style();

// A whole page that works offline.
std::string html_page(std::string_view title, const std::vector<Submission>& submissions,
                      const Options& options, const Comparison& comparison);

}  // namespace judge::similarity
