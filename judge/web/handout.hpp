#pragma once

#include "judge/package/archive/archive_writer.hpp"
#include "judge/web/services.hpp"

namespace judge::web {

// A statement or an editorial.
struct Document {
    std::string html{};
    std::string pdf{};      // a name among `files`
    std::string failure{};  // why there is no HTML, for the jury
    std::map<std::string, fs::path> files{};
    std::map<std::string, std::string> pictures{};  // PNGs that a worker made of its other figures
};

struct ShownSample {
    std::string input{};
    std::string answer{};
};

// All that teams may read of a problem. No other file of the package is ever served to them.
struct Handout {
    Document statement{};  // its files include the attachments
    Document editorial{};
    std::vector<std::string> attachments{};
    std::vector<Hint> hints{};  // as HTML
    bool is_prepared = false;
    std::vector<ShownSample> samples{};
    std::vector<std::string> interactions{};
    package::Files sample_downloads{};  // empty if any is too long to be there whole
};

std::shared_ptr<const Handout> handout_of(Services& services, const contest::ContestProblem& problem);

}  // namespace judge::web
