find_package(GTest REQUIRED)
find_package(LibArchive REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
include(GoogleTest)

# Built by the target `tests` and not by `all`, so that the program alone builds quickly.
add_custom_target(tests)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp fuzz/targets.cpp)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_link_libraries(test_support PUBLIC judge_authoring judge_web GTest::gmock ${RAPIDCHECK_LIBRARY}
                      PRIVATE LibArchive::LibArchive)
target_compile_definitions(test_support PUBLIC JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               JUDGE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(test_support PUBLIC -O0)
judge_compile_together(test_support 0)

# The tests share a cache. What an older toolchain layer put there could hide a fault in this one.
add_custom_command(OUTPUT cache-emptied DEPENDS judge_toolchain COMMENT "Emptying the tests' cache"
                   COMMAND ${CMAKE_COMMAND} -E rm -rf ${PROJECT_BINARY_DIR}/test-cache
                   COMMAND ${CMAKE_COMMAND} -E touch cache-emptied)
add_custom_target(fresh_test_cache DEPENDS cache-emptied)

# One program a folder, compiled as one unit: GoogleTest's headers cost more than most tests do.
# Those labelled `unit` or `server` also run under the sanitizers, and only the latter under ThreadSanitizer.
function(judge_tests folder label)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/tests/${folder}/(fixtures|harness)/")
  if((JUDGE_SANITIZE AND label STREQUAL end-to-end) OR (JUDGE_SANITIZE STREQUAL thread AND label STREQUAL unit))
    return()
  endif()
  add_executable(${folder}_tests EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gmock_main)
  judge_compile_together(${folder}_tests 0)
  add_dependencies(${folder}_tests judge-sandbox fresh_test_cache ${ARGN})
  add_dependencies(tests ${folder}_tests)
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES LABELS ${label} ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

judge_tests(base unit)
judge_tests(checkers unit checker-exact checker-count checker-tokens)
judge_tests(generators unit)
judge_tests(package unit)
judge_tests(toolchain unit)
judge_tests(statement unit)
judge_tests(similarity unit)
judge_tests(grading unit)
judge_tests(contest unit)
judge_tests(site unit)
judge_tests(queue server)
judge_tests(classroom unit)
if(TARGET classroom_tests)
  target_link_libraries(classroom_tests PRIVATE judge_classroom)
endif()
judge_tests(cli end-to-end judge)
judge_tests(authoring end-to-end judge)
judge_tests(audit end-to-end judge)
judge_tests(formats end-to-end judge)
judge_tests(scripts end-to-end)

# Real servers, brokers and browsers, for the tests and for the benchmark.
file(GLOB harness_sources CONFIGURE_DEPENDS server/harness/*.cpp)
add_library(server_harness STATIC EXCLUDE_FROM_ALL ${harness_sources})
target_link_libraries(server_harness PUBLIC test_support judge_worker)
judge_compile_together(server_harness 0)
judge_tests(server server judge)
target_link_libraries(server_tests PRIVATE server_harness)
if(TARGET cli_tests)
  target_link_libraries(cli_tests PRIVATE server_harness judge_cli)
endif()

add_executable(judge-fuzz EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(judge-fuzz PRIVATE test_support)
target_link_options(judge-fuzz PRIVATE -fsanitize=fuzzer)

add_subdirectory(sandbox)
add_subdirectory(benchmark)
