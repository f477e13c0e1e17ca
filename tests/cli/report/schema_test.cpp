#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

using Schema = Session;

TEST_F(Schema, RejectsBadReports) {
    const Json report = grade({"sum", "wrong.cpp"}, 1);
    for (const auto& [place, value] :
         std::vector<std::pair<std::string, Json>>{{"/schema", 2},
                                                   {"/verdict", "OK"},
                                                   {"/problem/digest", "abc"},
                                                   {"/compile/ok", 1},
                                                   {"/tests", nullptr},
                                                   {"/tests/0/cpu_seconds", -1},
                                                   {"/tests/0/memory_bytes", 1.5},
                                                   {"/tests/0/signal", 11}}) {
        Json changed = report;
        changed.at(Json::json_pointer(place)) = value;
        EXPECT_NE(schema_violations(changed, "grade", Reader::tolerant), "") << place;
    }
    for (const auto& field : report.items()) {
        Json shortened = report;
        shortened.erase(field.key());
        EXPECT_NE(schema_violations(shortened, "grade", Reader::tolerant), "") << field.key();
    }
    EXPECT_NE(schema_violations(report, "check"), "");
}

TEST_F(Schema, LetsReadersAcceptANewFieldThatOurTestsRefuse) {
    Json report = grade({"sum", "right.cpp"}, 0);
    report["tests"][0]["novelty"] = 1;
    EXPECT_EQ(schema_violations(report, "grade", Reader::tolerant), "");
    EXPECT_THAT(schema_violations(report, "grade"), HasSubstr("novelty"));
}

}  // namespace
}  // namespace judge::test
