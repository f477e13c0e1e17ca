#include "judge/package/solutions/glob.hpp"

#include <fnmatch.h>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace judge::package {
namespace {

rc::Gen<std::string> path_of(const std::string& letters) {
    return rc::gen::suchThat(
        rc::gen::resize(6, rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::elementOf(letters)))),
        [](const std::string& path) { return ("/" + path + "/").find("//") == std::string::npos; });
}

RC_GTEST_PROP(Glob, AgreesWithTheCLibrary, ()) {
    const std::string pattern = *path_of("aab**/");
    const std::string path = *path_of("aab/");
    const bool expected = ::fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    RC_ASSERT(glob_matches(pattern, path) == expected);
}

RC_GTEST_PROP(Glob, BracesMeanEither, ()) {
    const std::string left = *path_of("ab*/");
    const std::string right = *path_of("ab*/");
    const std::string path = *path_of("ab/");
    RC_ASSERT(glob_matches("a{" + left + ",{," + right + "}}", path) ==
              (glob_matches("a" + left, path) || glob_matches("a", path) || glob_matches("a" + right, path)));
}

TEST(Glob, RefusesWhatTheFormatLacks) {
    for (const char* pattern :
         {"**/a", "[ab]", "{a,b", "a}", "{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b}"}) {
        EXPECT_TRUE(glob_error(pattern)) << pattern;
    }
    EXPECT_FALSE(glob_error("accepted/*.{cpp,py}"));
}

}  // namespace
}  // namespace judge::package
