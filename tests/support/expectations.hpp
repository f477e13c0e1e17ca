#pragma once

#include <gmock/gmock.h>

#include "judge/base/diagnostic.hpp"

namespace judge::test {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

using Words = std::vector<std::string>;

// The diagnostic that `action` throws. If it throws none, the code is "nothing thrown".
template <typename Error = InputError, typename Action>
Diagnostic refusal_of(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.diagnostic();
    }
    return {.code = "nothing thrown", .message = {}, .hint = {}};
}

}  // namespace judge::test
