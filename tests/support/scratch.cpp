#include "tests/support/scratch.hpp"

namespace judge::test {

Scratch::Scratch() : directory_(fs::canonical(fs::temp_directory_path()), "judge-test-") {}

std::string Scratch::write(const fs::path& name, std::string_view content) const {
    write_file(path() / name, content, 0644);
    return path() / name;
}

std::string Scratch::write_sum_package(const fs::path& name, std::string_view more_yaml) const {
    write(name / "problem.yaml",
          "problem_format_version: 2025-09\nname: Sum\nuuid: 6f1c1f0e-5b0a-4d57-9a53-0c8d5f1f3a11\n"
          "limits:\n  time_limit: 1\n  memory: 64\n" +
              std::string(more_yaml));
    write(name / "statement/problem.en.md", "Print $a + b$.\n");
    write(name / "data/sample/1.in", "1 2\n");
    write(name / "data/sample/1.ans", "3\n");
    write(name / "data/secret/1.in", "10 20\n");
    write(name / "data/secret/1.ans", "30\n");
    write(name / "data/secret/2.in", "-5 5\n");
    write(name / "data/secret/2.ans", "0\n");
    return path() / name;
}

}  // namespace judge::test
