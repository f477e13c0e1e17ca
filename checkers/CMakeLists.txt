cmake_minimum_required(VERSION 3.16)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
    project(checkers LANGUAGES CXX)
    # Every validator is excluded from `all`, which alone would leave only the library.
    add_custom_target(validators ALL)
    add_dependencies(validators checker-exact checker-count checker-tokens checker-lines)
endif()

add_library(judge_checkers STATIC
    check.cpp
    count.cpp
    decimal.cpp
    difference.cpp
    encoding.cpp
    exact.cpp
    hints.cpp
    line_order.cpp
    position.cpp
    quote.cpp
    reader.cpp
    rules.cpp
    skip.cpp
    squeeze.cpp
    tokens.cpp
    tolerance.cpp
)
target_compile_features(judge_checkers PUBLIC cxx_std_20)
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(judge_checkers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

foreach(name IN ITEMS exact count tokens lines)
    add_executable(checker-${name} EXCLUDE_FROM_ALL standalone/main.cpp)
    target_compile_definitions(checker-${name} PRIVATE CHECKER_NAME="${name}")
    target_link_libraries(checker-${name} PRIVATE judge_checkers)
endforeach()
