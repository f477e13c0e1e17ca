#include "judge/toolchain/compile/loadable.hpp"

#include <elf.h>
#include <fcntl.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <optional>

namespace judge::toolchain {
namespace {

template <typename Record>
std::optional<Record> record_at(const Descriptor& file, std::uint64_t offset) {
    const std::string bytes = read_range(file.get(), Bytes{offset}, Bytes{sizeof(Record)});
    if (bytes.size() != sizeof(Record)) {
        return std::nullopt;
    }
    Record record{};
    std::memcpy(&record, bytes.data(), sizeof record);
    return record;
}

std::optional<Elf64_Ehdr> header_of_program(const Descriptor& file) {
    constexpr std::size_t most_segments = 4096 / sizeof(Elf64_Phdr);
    const std::optional<Elf64_Ehdr> header = record_at<Elf64_Ehdr>(file, 0);
    const bool is_program = header && std::memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
                            header->e_ident[EI_CLASS] == ELFCLASS64 &&
                            (header->e_type == ET_EXEC || header->e_type == ET_DYN) && header->e_phnum > 0 &&
                            header->e_phnum <= most_segments;
    return is_program ? header : std::nullopt;
}

bool is_usable_loader(const fs::path& loader, const sandbox::Runtime& runtime) {
    const auto holds_it = [&](const std::string& folder) {
        return loader.native().starts_with(folder + "/");
    };
    if (loader != loader.lexically_normal() || (std::ranges::none_of(sandbox::system_paths(), holds_it) &&
                                                std::ranges::none_of(runtime.readable_paths, holds_it))) {
        return false;
    }
    std::error_code absent;
    const fs::file_status status = fs::status(loader, absent);
    return loader.filename().native().starts_with("ld-") && fs::is_regular_file(status) &&
           (status.permissions() & fs::perms::others_exec) != fs::perms::none &&
           header_of_program(open_file(loader, O_RDONLY)).has_value();
}

}  // namespace

bool is_loadable(const fs::path& file, const sandbox::Runtime& runtime) {
    if (!fs::exists(file)) {
        return false;
    }
    const Descriptor program = open_file(file, O_RDONLY);
    const std::optional<Elf64_Ehdr> header = header_of_program(program);
    if (!header) {
        // The compiler of a user's own language may make a script.
        return read_range(program.get(), {}, Bytes{2}) == "#!";
    }
    for (std::uint64_t index = 0; index < header->e_phnum; ++index) {
        const auto segment = record_at<Elf64_Phdr>(program, header->e_phoff + (index * sizeof(Elf64_Phdr)));
        if (!segment || (segment->p_type == PT_INTERP && segment->p_filesz > PATH_MAX)) {
            return false;
        }
        if (segment->p_type == PT_INTERP) {
            const std::string name =
                read_range(program.get(), Bytes{segment->p_offset}, Bytes{segment->p_filesz});
            return name.ends_with('\0') && is_usable_loader(name.substr(0, name.find('\0')), runtime);
        }
    }
    return true;
}

}  // namespace judge::toolchain
