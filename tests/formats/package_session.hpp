#pragma once

#include "tests/cli/session.hpp"

namespace judge::test {

using Files = std::map<std::string, std::string>;

inline const std::string new_format = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n";

// A user who also has the package p/.
class PackageSession : public Session {
protected:
    void put(const Files& files) const {
        for (const auto& [name, content] : files) {
            scratch.write("p/" + name, content);
        }
    }

    // Tests for the puppet, by name: each is an order, and is answered by "ok".
    void put_orders(const Files& orders) const {
        for (const auto& [name, order] : orders) {
            put({{"data/" + name + ".in", order + "\n"}, {"data/" + name + ".ans", "ok\n"}});
        }
    }

    // "WA 40: AC WA": the verdict, the score if there is one, and each test's verdict.
    std::string outcome(Words arguments) const {
        arguments.insert(arguments.begin(), {"grade", "--json"});
        const Json report = valid_report(run_judge(arguments, options).out, "grade");
        std::string text = report.at("verdict");
        text += report.at("score").is_null() ? ":" : " " + report.at("score").dump() + ":";
        for (const Json& test : report.at("tests")) {
            text += " " + test.at("verdict").get<std::string>();
        }
        return text;
    }

    Json verify(int exit_code, const std::string& problem = "./p") const {
        return json({"verify", problem}, exit_code, "verify");
    }
};

}  // namespace judge::test
