cmake_minimum_required(VERSION 3.25)
project(judge VERSION 0.1.0 DESCRIPTION "An online judge with problem packages" LANGUAGES CXX)

option(JUDGE_TESTS "Configure the tests, the soak test and the benchmark" ON)
option(JUDGE_SERVER "Build the contest commands, which the tests and an installation need too" ON)
option(JUDGE_AUTHORING "Without the contest commands, still build those for setting and reading problems" ON)
set(JUDGE_SANITIZE "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow)
# GCC 12's std::stable_sort calls a deprecated function, which Clang reports. GCC still reports our own calls.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

if(JUDGE_SANITIZE STREQUAL ON)
  set(JUDGE_SANITIZE address,undefined)
endif()
if(JUDGE_SANITIZE)
  # The sandbox's helper opts out: it is static, and its size counts in every program's peak memory.
  set(sanitizers "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:JUDGE_UNSANITIZED>>>:-fsanitize=${JUDGE_SANITIZE}>")
  add_compile_options(${sanitizers} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

# Headers cost more than our code does, so files are compiled several at a time; 0 stands for all of them.
# A preset that sets CMAKE_UNITY_BUILD decides for itself.
function(judge_compile_together target files_per_unit)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${files_per_unit})
  endif()
endfunction()

# The build directory is laid out like an installation, so the program finds its parts the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/judge)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/judge/toolchain/languages.yaml ${PROJECT_BINARY_DIR}/share/judge/languages.yaml
     SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/judge/web/assets ${PROJECT_BINARY_DIR}/share/judge/web SYMBOLIC)
foreach(folder checkers problems generators reference)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/judge/${folder} SYMBOLIC)
endforeach()

set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
if(NOT JUDGE_SERVER)
  install(CODE [[message(FATAL_ERROR "The contest commands are not built yet. Run scripts/judge --version first.")]])
endif()
install(FILES judge/toolchain/languages.yaml DESTINATION share/judge)
install(DIRECTORY checkers problems generators reference DESTINATION share/judge
        DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
install(DIRECTORY judge/web/assets/ DESTINATION share/judge/web
        DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
install(DIRECTORY docs DESTINATION share/doc/judge
        DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
install(FILES README.md DESTINATION share/doc/judge)

add_subdirectory(checkers)
add_subdirectory(judge)
if(JUDGE_TESTS AND JUDGE_SERVER)
  enable_testing()
  add_subdirectory(tests)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The judge maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, libjs-codemirror, libjs-katex")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, librsvg2-bin, poppler-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "texlive-xetex, lmodern, fontconfig, fonts-cmu, fonts-noto-core, fonts-wqy-microhei")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
