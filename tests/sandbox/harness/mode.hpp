#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/scratch.hpp"

namespace judge::test {

constexpr int skipped_exit_code = 77;

// Turns this process into one on another kind of machine, for good. The sandbox is told nothing, and has to
// find out by probing.
class Mode {
public:
    // Throws std::invalid_argument for an unknown name.
    explicit Mode(std::string_view name);
    static const Mode& current();

    // Not empty if this machine or this user cannot set the mode up.
    const std::string& obstacle() const { return obstacle_; }
    // The layers that must be found, and those that must not.
    const std::vector<std::string>& required() const { return required_; }
    const std::vector<std::string>& impossible() const { return impossible_; }
    // How many times longer things take here.
    int slowness() const { return slowness_; }

    // Copies that the mode's user can reach.
    fs::path helper() const { return scratch_.path() / "judge-sandbox"; }
    fs::path probes() const { return scratch_.path() / "probes"; }

private:
    Scratch scratch_;
    std::string obstacle_;
    std::vector<std::string> required_;
    std::vector<std::string> impossible_;
    int slowness_ = 1;
};

// Makes the kernel answer this process as one without that feature would.
void take_away_namespaces();
void take_away_landlock();

}  // namespace judge::test
