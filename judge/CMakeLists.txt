find_package(Boost 1.81 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_library(MD4C_LIBRARY md4c REQUIRED)
find_library(MD4C_HTML_LIBRARY md4c-html REQUIRED)
find_library(SODIUM_LIBRARY sodium REQUIRED)
find_library(SECCOMP_STATIC_LIBRARY libseccomp.a REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# One folder and one library a layer. scripts/check-layers holds the includes to the USES given here.
#
# Without the server, this is someone's first run from a clone, and the build's time is what they wait for.
# The layers then share one library, in a few large units and with little optimisation. A program's run and
# its check lose nothing, as the sandbox's helper and the checkers are always optimised.
if(NOT JUDGE_SERVER)
  add_library(judge_first_run STATIC)
  set_target_properties(judge_first_run PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(judge_first_run PRIVATE $<$<CONFIG:Release>:-Og>)
  target_link_libraries(judge_first_run PUBLIC judge_checkers)
endif()
function(judge_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "COLD" "FIRST_RUN_UNIT" "USES;LIBRARIES;DEFINES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/judge/sandbox/helper/")
  if(JUDGE_SERVER)
    set(library judge_${name})
    add_library(${library} STATIC)
    judge_compile_together(${library} 16)
    list(TRANSFORM layer_USES PREPEND judge_)
    target_link_libraries(${library} PUBLIC ${layer_USES})
    if(layer_COLD)
      # It is on the path of neither a test nor a request.
      target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
  else()
    set(library judge_first_run)
    add_library(judge_${name} ALIAS ${library})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer_FIRST_RUN_UNIT})
  endif()
  target_sources(${library} PRIVATE ${sources})
  target_compile_definitions(${library} PRIVATE ${layer_DEFINES})
  target_include_directories(${library} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${library} PUBLIC nlohmann_json::nlohmann_json spdlog::spdlog PRIVATE ${layer_LIBRARIES})
endfunction()

set(boost_process Boost::headers)
if(Boost_VERSION VERSION_GREATER_EQUAL 1.86)
  # From this version on, Boost.Process is a compiled library.
  find_package(Boost REQUIRED CONFIG COMPONENTS process)
  set(boost_process Boost::process)
endif()

judge_layer(base FIRST_RUN_UNIT c LIBRARIES ${SODIUM_LIBRARY} Threads::Threads yaml-cpp::yaml-cpp ZLIB::ZLIB)
judge_layer(model FIRST_RUN_UNIT a USES base)
judge_layer(sandbox FIRST_RUN_UNIT c USES base LIBRARIES ${boost_process} DEFINES BOOST_PROCESS_USE_STD_FS)
judge_layer(toolchain FIRST_RUN_UNIT c USES sandbox model)
judge_layer(package FIRST_RUN_UNIT b COLD USES model checkers
            LIBRARIES LibArchive::LibArchive ${MD4C_LIBRARY} pugixml::pugixml ${SODIUM_LIBRARY} yaml-cpp::yaml-cpp)
judge_layer(statement FIRST_RUN_UNIT b COLD USES package toolchain LIBRARIES ${MD4C_LIBRARY} ${MD4C_HTML_LIBRARY})
judge_layer(grading FIRST_RUN_UNIT b USES toolchain package)
judge_layer(audit FIRST_RUN_UNIT b COLD USES grading)
judge_layer(authoring FIRST_RUN_UNIT a COLD USES audit statement LIBRARIES Boost::headers)
judge_layer(cli FIRST_RUN_UNIT a COLD USES authoring statement LIBRARIES CLI11::CLI11
            DEFINES JUDGE_VERSION="${PROJECT_VERSION}")

add_executable(judge cli/main.cpp)
target_link_libraries(judge PRIVATE judge_cli)
install(TARGETS judge DESTINATION bin)

# The program writes its own completions and man page, without the languages that the builder has added.
function(judge_prints file)
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(TARGET judge POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E env --unset=JUDGE_LANGUAGES XDG_CONFIG_HOME=/nonexistent
                             $<TARGET_FILE:judge> ${ARGN} > ${PROJECT_BINARY_DIR}/${file})
  install(FILES ${PROJECT_BINARY_DIR}/${file} DESTINATION ${folder})
endfunction()
judge_prints(share/bash-completion/completions/judge completion bash)
judge_prints(share/zsh/vendor-completions/_judge completion zsh)
judge_prints(share/fish/vendor_completions.d/judge.fish completion fish)
judge_prints(share/man/man1/judge.1 manpage)

file(GLOB_RECURSE helper_sources CONFIGURE_DEPENDS sandbox/helper/*.cpp)
add_executable(judge-sandbox ${helper_sources} sandbox/channel.cpp base/files/descriptor.cpp)
judge_compile_together(judge-sandbox 0)
target_include_directories(judge-sandbox PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(judge-sandbox PRIVATE ${SECCOMP_STATIC_LIBRARY})
target_link_options(judge-sandbox PRIVATE -static -Wl,--gc-sections)
set_target_properties(judge-sandbox PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge JUDGE_UNSANITIZED ON)
add_dependencies(judge judge-sandbox)
install(TARGETS judge-sandbox DESTINATION libexec/judge)

if(NOT JUDGE_SERVER)
  return()
endif()

find_package(Boost REQUIRED CONFIG COMPONENTS url)
find_package(CURL REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(SQLite3 3.37 REQUIRED)
find_library(NATS_LIBRARY nats REQUIRED)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)

judge_layer(similarity USES model)
judge_layer(queue USES model)
judge_layer(contest USES queue LIBRARIES ICU::i18n ICU::uc ${SQLITECPP_LIBRARY} SQLite::SQLite3)
judge_layer(classroom COLD USES authoring similarity LIBRARIES ICU::i18n ICU::uc
            DEFINES JUDGE_VERSION="${PROJECT_VERSION}")
judge_layer(worker USES queue authoring statement similarity LIBRARIES CURL::libcurl ${NATS_LIBRARY})
judge_layer(web USES contest statement grading similarity LIBRARIES Boost::headers Boost::url
            DEFINES JUDGE_VERSION="${PROJECT_VERSION}")
judge_layer(service USES classroom cli web worker)

add_executable(judge-contest service/main.cpp)
target_link_libraries(judge-contest PRIVATE judge_service)
set_target_properties(judge-contest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
add_dependencies(judge judge-contest)
install(TARGETS judge-contest DESTINATION libexec)
