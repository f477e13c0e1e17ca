#pragma once

#include "tests/server/harness/browser.hpp"
#include "tests/server/served.hpp"

namespace judge::test {

// A served contest or site whose pages are used in Chromium.
template <typename SomeRig>
class BrowsedBy : public ServedBy<SomeRig> {
protected:
    void SetUp() override {
        if (!Browser::is_installed()) {
            GTEST_SKIP() << "chromedriver is not installed";
        }
    }

    static void look(Browser& browser, const std::string& picture) {
        EXPECT_THAT(browser.inspect(picture), IsEmpty()) << picture;
    }
};

using Browsed = BrowsedBy<Rig>;

}  // namespace judge::test
