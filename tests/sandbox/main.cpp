// sandbox_tests MODE [GoogleTest's flags]. The suites named InEveryMode… expect the same whatever the mode.
#include <gmock/gmock.h>

#include <iostream>

#include "tests/sandbox/harness/mode.hpp"

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    const judge::test::Mode mode(argc > 1 ? argv[1] : "native");
    if (!mode.obstacle().empty()) {
        std::cout << "Skipped: " << mode.obstacle() << "\n";
        return judge::test::skipped_exit_code;
    }
    return RUN_ALL_TESTS();
}
