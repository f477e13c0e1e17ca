#include <rapidcheck.h>

#include "judge/web/http/form.hpp"
#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

using UrlFields = std::vector<std::pair<std::string, std::string>>;

TEST(UrlFields, AreReadAsBrowsersAndCurlSendThem) {
    EXPECT_EQ(web::url_fields("a[]=x|y&ż=1+2%2b3&b=100%&c=%zz%4%41&d&&e==#? \"&"),
              (UrlFields{{"a[]", "x|y"},
                         {"ż", "1 2+3"},
                         {"b", "100%"},
                         {"c", "%zz%4A"},
                         {"d", ""},
                         {"", ""},
                         {"e", "=#? \""}}));
    EXPECT_EQ(web::url_fields(""), UrlFields());
    EXPECT_EQ(web::percent_decoded("a+b%2Fż%"), "a+b/ż%");
}

TEST(UrlFields, CarryAnyBytes) {
    EXPECT_TRUE(rc::check([](const std::string& name, const std::string& value) {
        RC_ASSERT(web::url_fields(web::percent_encoded(name) + "=" + web::percent_encoded(value)) ==
                  (UrlFields{{name, value}}));
    }));
}

}  // namespace
}  // namespace judge::test
