#pragma once

#include "judge/web/site.hpp"

namespace judge::web {

// A statement or an editorial.
struct Document {
    std::string html{};
    std::string pdf{};      // a name among `files`
    std::string failure{};  // why there is no HTML, for the jury
    std::map<std::string, fs::path> files{};
};

// All that teams may read of a problem. No other file of the package is ever served to them.
struct Handout {
    Document statement{};  // its files include the attachments
    Document editorial{};
    std::vector<std::string> attachments{};
    std::vector<Hint> hints{};  // as HTML
    bool is_prepared = false;
    std::string preparation{};  // JSON, with the samples
};

std::shared_ptr<const Handout> handout_of(Site& site, const contest::ContestProblem& problem);

}  // namespace judge::web
