#include "judge/package/archive_writer.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <algorithm>
#include <system_error>

#include "judge/package/archive_reader.hpp"
#include "judge/package/names.hpp"

namespace judge::package {

void write_archive(const fs::path& directory, const fs::path& destination) {
    constexpr time_t start_of_2000 = 946'684'800;
    const Utf8Locale locale;
    const Descriptor output = create_file(destination, 0644);
    const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), archive_write_free);
    const auto require = [&](bool succeeded) {
        if (!succeeded) {
            throw std::system_error(zip ? std::max(archive_errno(zip.get()), EIO) : ENOMEM,
                                    std::generic_category(), "cannot write the archive");
        }
    };
    require(zip && archive_write_set_format_zip(zip.get()) == ARCHIVE_OK &&
            archive_write_open_fd(zip.get(), output.get()) == ARCHIVE_OK);
    for (const fs::path& name :
         list_files(directory, [](std::string_view) { return false; }, most_package_files)) {
        const Descriptor file = open_file(directory / name, O_RDONLY);
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        require(entry != nullptr);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_perm(entry.get(), static_cast<mode_t>(fs::status(directory / name).permissions()));
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size_of(file.get()).count));
        archive_entry_set_mtime(entry.get(), start_of_2000, 0);
        require(archive_write_header(zip.get(), entry.get()) >= ARCHIVE_WARN);
        for (std::string piece; !(piece = read_up_to(file.get(), kibibytes(256))).empty();) {
            require(archive_write_data(zip.get(), piece.data(), piece.size()) == std::ssize(piece));
        }
    }
    require(archive_write_close(zip.get()) == ARCHIVE_OK);
}

}  // namespace judge::package
