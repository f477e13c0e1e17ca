#include "judge/contest/accounts/password_checker.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "judge/base/codecs/crypto.hpp"
#include "judge/contest/request_error.hpp"

namespace judge::contest {
namespace {

// The thread goes on to hold a contest's lock, and whatever it starts inherits its priority.
TEST(PasswordChecking, LeavesThePriorityOfItsCallerAsItWas) {
    const int before = ::getpriority(PRIO_PROCESS, 0);
    const std::string hash = hash_password("the right one");
    PasswordChecker checker;
    checker.check({.name = "ada", .password = "the right one", .address = "here", .time = {}}, hash);
    EXPECT_THROW(checker.check({.name = "ada", .password = "another", .address = "here", .time = {}}, hash),
                 RequestError);
    EXPECT_EQ(::getpriority(PRIO_PROCESS, 0), before);
}

}  // namespace
}  // namespace judge::contest
