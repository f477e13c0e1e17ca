#include "judge/contest/time_parsing.hpp"

#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

TEST(TimeParsing, ReadsEveryUsualSpelling) {
    for (const char* text : {"2027-03-01t9:00:00.25z", " 2027-03-01 10:00:00.2509999 +01 ",
                             "2027-03-01T08:30:00.250-00:30", "2027-02-28T23:00:00.250-1000"}) {
        EXPECT_EQ(time_text(contest::parse_time(text, "it")), "2027-03-01T09:00:00.250+00:00") << text;
    }
    EXPECT_EQ(span_text(contest::parse_span("8760:05:09.0129", "it")), "8760:05:09.012");
    EXPECT_EQ(span_text(contest::parse_span("300", "it", true)), "5:00:00");
}

TEST(TimeParsing, RefusesSlips) {
    for (const char* text : {"", "2027-03-01", "2027-3-1T10:00Z", "2027-03-01T24:00Z", "2027-03-01T10:5Z",
                             "2027-03-01T10:00:60Z", "2027-03-01T10:00+15", "2027-03-01T10:00+0175",
                             "2027-03-01T10:00+1", "2027-03-01T10:00 01", "2027-03-01T10:00Zx",
                             "1969-12-31T10:00Z", "2901-01-01T10:00Z", "2027-03-01T10:00 01:00"}) {
        EXPECT_THAT(refusal_of([&] { contest::parse_time(text, "it"); }).message, HasSubstr("not a date"))
            << text;
    }
    for (const char* text :
         {"", "-5", "5h", "1.5", "0:75:00", "5:0:00", "5:00:001", "500001", "99999999999:00:00"}) {
        EXPECT_EQ(refusal_of([&] { contest::parse_span(text, "it", true); }).code, "bad-time") << text;
    }
}

}  // namespace
}  // namespace judge::test
