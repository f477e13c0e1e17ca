#include "judge/package/archive/archive_writer.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <algorithm>
#include <system_error>

#include "judge/package/archive/archive_reader.hpp"
#include "judge/package/names.hpp"

namespace judge::package {

namespace {

class ZipWriter {
public:
    explicit ZipWriter(int output) {
        require(zip_ && archive_write_set_format_zip(zip_.get()) == ARCHIVE_OK &&
                archive_write_open_fd(zip_.get(), output) == ARCHIVE_OK);
    }

    void begin(const std::string& name, mode_t mode, Bytes size) {
        constexpr time_t start_of_2000 = 946'684'800;
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        require(entry != nullptr);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_perm(entry.get(), mode);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size.count));
        archive_entry_set_mtime(entry.get(), start_of_2000, 0);
        require(archive_write_header(zip_.get(), entry.get()) >= ARCHIVE_WARN);
    }

    void write(std::string_view piece) {
        require(archive_write_data(zip_.get(), piece.data(), piece.size()) == std::ssize(piece));
    }

    void finish() { require(archive_write_close(zip_.get()) == ARCHIVE_OK); }

private:
    void require(bool succeeded) const {
        if (!succeeded) {
            throw std::system_error(zip_ ? std::max(archive_errno(zip_.get()), EIO) : ENOMEM,
                                    std::generic_category(), "cannot write the archive");
        }
    }

    Utf8Locale locale_;
    std::unique_ptr<archive, int (*)(archive*)> zip_{archive_write_new(), archive_write_free};
};

}  // namespace

void write_archive(const fs::path& directory, const fs::path& destination) {
    const Descriptor output = create_file(destination, 0644);
    ZipWriter zip(output.get());
    for (const fs::path& name :
         list_files(directory, [](std::string_view) { return false; }, most_package_files)) {
        const Descriptor file = open_file(directory / name, O_RDONLY);
        zip.begin(name, static_cast<mode_t>(fs::status(directory / name).permissions()), size_of(file.get()));
        for (std::string piece; !(piece = read_up_to(file.get(), kibibytes(256))).empty();) {
            zip.write(piece);
        }
    }
    zip.finish();
}

std::string zipped(const Files& files) {
    const Descriptor output = memory_file();
    ZipWriter zip(output.get());
    for (const auto& [name, content] : files) {
        zip.begin(name, 0644, Bytes{content.size()});
        zip.write(content);
    }
    zip.finish();
    return read_range(output.get(), {}, size_of(output.get()));
}

}  // namespace judge::package
