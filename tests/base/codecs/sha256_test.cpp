#include "judge/base/codecs/sha256.hpp"

#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(Sha256, MatchesThePublishedVectors) {
    EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_EQ(sha256_of_file(Scratch().write("million", std::string(1'000'000, 'a'))),
              "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

TEST(Sha256, ADigestKeepsItsFieldsApart) {
    EXPECT_EQ(Digest().add("ab").add("c").hex(), Digest().add("ab").add("c").hex());
    EXPECT_NE(Digest().add("ab").add("c").hex(), Digest().add("a").add("bc").hex());
    EXPECT_NE(Digest().add("").hex(), Digest().hex());
}

}  // namespace
}  // namespace judge::test
