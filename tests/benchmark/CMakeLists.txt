if(JUDGE_SANITIZE)
  return()
endif()

# Small and static, so that the baselines do not pay for forking a large process.
add_executable(repeat-command EXCLUDE_FROM_ALL programs/repeat_command.cpp)
target_link_options(repeat-command PRIVATE -static)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(judge-benchmark EXCLUDE_FROM_ALL ${sources})
target_link_libraries(judge-benchmark PRIVATE sandbox_harness server_harness)
judge_compile_together(judge-benchmark 0)
add_dependencies(judge-benchmark repeat-command)
add_dependencies(tests judge-benchmark)
