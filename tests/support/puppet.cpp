#include "tests/support/puppet.hpp"

namespace judge::test {

std::string write_puppet_package(const Scratch& scratch, const std::vector<std::string>& orders,
                                 std::string_view more_yaml) {
    std::string package = scratch.write_sum_package("puppet", more_yaml);
    fs::remove_all(package + "/data");
    for (std::size_t index = 0; index < orders.size(); ++index) {
        const std::string name = "puppet/data/secret/" + std::to_string(index + 1);
        scratch.write(name + ".in", orders[index] + "\n");
        scratch.write(name + ".ans", "ok\n");
    }
    return package;
}

}  // namespace judge::test
