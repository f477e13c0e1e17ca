if(JUDGE_SANITIZE)
  return()
endif()

# Deliberately faulty programs: exempt from warnings.
function(judge_probe name source)
  add_executable(${name} EXCLUDE_FROM_ALL probes/${source})
  target_compile_options(${name} PRIVATE -w)
  target_link_options(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

judge_probe(probe-limits limits.cpp -static)
judge_probe(probe-escapes escapes.cpp -static)
judge_probe(probe-huge-global huge_global.cpp)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(probe-huge-global PRIVATE -mcmodel=medium)
endif()

file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(sandbox_harness STATIC EXCLUDE_FROM_ALL ${harness_sources})
target_link_libraries(sandbox_harness PUBLIC test_support ${SECCOMP_STATIC_LIBRARY})
add_dependencies(sandbox_harness judge judge-sandbox probe-limits probe-escapes probe-huge-global)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(sandbox_tests EXCLUDE_FROM_ALL ${test_sources})
add_executable(judge-soak EXCLUDE_FROM_ALL soak/soak.cpp)
target_link_libraries(sandbox_tests PRIVATE sandbox_harness judge_cli)
target_link_libraries(judge-soak PRIVATE sandbox_harness)
judge_compile_together(sandbox_harness 0)
judge_compile_together(sandbox_tests 0)
add_dependencies(tests sandbox_tests judge-soak)

# One that this machine or this user cannot set up exits with 77.
function(judge_sandbox_test name)
  add_test(NAME sandbox.${name} COMMAND ${ARGN})
  set_tests_properties(sandbox.${name} PROPERTIES LABELS sandbox SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

# The modes are described in harness/mode.cpp.
foreach(mode native no-landlock root-container capless-root user user-no-landlock user-container)
  judge_sandbox_test(${mode} sandbox_tests ${mode} --gtest_filter=InEveryMode*)
endforeach()
judge_sandbox_test(once sandbox_tests native --gtest_filter=-InEveryMode*)
judge_sandbox_test(soak.native judge-soak native 300)
judge_sandbox_test(soak.user-container judge-soak user-container 300)
