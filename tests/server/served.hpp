#pragma once

#include <csignal>

#include "judge/base/text/text.hpp"
#include "tests/server/harness/cluster.hpp"
#include "tests/server/harness/site_rig.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/json_report.hpp"

namespace judge::test {

template <typename SomeRig>
class ServedBy : public testing::Test, public SomeRig {
protected:
    void TearDown() override {
        if (HasFailure() && this->server) {
            ADD_FAILURE() << "the server's log:\n" << excerpt(this->server->err(), kibibytes(4));
        }
    }

    // One field of each object, as text.
    static Words each(const nlohmann::json& objects, const char* field) {
        Words values;
        for (const nlohmann::json& object : objects) {
            values.push_back(object.at(field).is_string() ? object[field].get<std::string>()
                                                          : object[field].dump());
        }
        return values;
    }

    static std::string adding(const std::string& expression) {
        return replace_all(sum_solution, "a + b", expression);
    }

    std::string right{sum_solution};
    std::string wrong = adding("a == 10 ? 31 : a + b");  // on a secret test
};

using Served = ServedBy<Rig>;
using ServedSite = ServedBy<SiteRig>;

}  // namespace judge::test
