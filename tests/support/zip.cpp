#include "tests/support/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "judge/base/files/descriptor.hpp"

namespace judge::test {

std::string zip_of(const std::vector<ZipEntry>& entries) {
    const Descriptor file = memory_file();
    const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), archive_write_free);
    archive_write_set_format_zip(zip.get());
    archive_write_open_fd(zip.get(), file.get());
    for (const ZipEntry& entry : entries) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(),
                                                                              archive_entry_free);
        archive_entry_set_pathname(header.get(), entry.name.c_str());
        archive_entry_set_mode(header.get(), (entry.is_link ? AE_IFLNK : AE_IFREG) | 0644);
        archive_entry_set_symlink(header.get(), entry.is_link ? entry.content.c_str() : nullptr);
        archive_entry_set_size(header.get(), entry.is_link ? 0 : std::ssize(entry.content));
        archive_write_header(zip.get(), header.get());
        archive_write_data(zip.get(), entry.content.data(), entry.is_link ? 0 : entry.content.size());
    }
    archive_write_close(zip.get());
    return read_range(file.get(), {}, size_of(file.get()));
}

}  // namespace judge::test
