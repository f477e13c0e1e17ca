#include "tests/support/test_machine.hpp"

#include "judge/base/environment.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::test {

fs::path shared_cache_directory() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "test-cache";
}

TestMachine::TestMachine(const fs::path& cache_directory, sandbox::WantedLayers wanted)
    : cache(cache_directory, mebibytes(1024)),
      pool({.helper = sandbox_helper_path(), .scratch = cache.scratch(), .slots = 2, .wanted = wanted}),
      context(pool, cache, progress, stop.get_token()) {}

Program program_of(std::string_view source, std::string name) {
    return {.name = std::move(name),
            .language = "cpp",
            .files = {{toolchain::lone_file_name(toolchain::language_named("cpp")), std::string(source)}}};
}

}  // namespace judge::test
