#include "judge/package/archive/archive_comparison.hpp"

#include <fmt/format.h>

#include <set>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/package/archive/archive_reader.hpp"

namespace judge::package {
namespace {

// By their paths within the package.
using EntryFacts = std::map<std::string, std::string>;

class ComparedArchive {
public:
    explicit ComparedArchive(const fs::path& archive)
        : archive_(archive), file_(open_input(archive, "archive")), entries_(archive, {}) {
        for (ZipReader reader(file_.get(), archive);
             std::optional<ZipReader::Header> header = reader.next();) {
            paths_.push_back(entries_.add(header->name, std::move(header->entry)));
            if (header->executable) {
                executables_.insert(paths_.back());
            }
        }
        top_ = entries_.finish();
    }

    // Archives differ in whether they list the folders, but ArchiveEntries has them all.
    EntryFacts outline() const {
        EntryFacts facts;
        for (const auto& [path, entry] : entries_.all()) {
            if (entry.kind == EntryKind::file) {
                facts[within(path)] =
                    fmt::format("file {} {}", entry.size.count, executables_.contains(path));
            } else if (path != top_) {
                facts[within(path)] = entry.kind == EntryKind::link ? "link " + entry.target : "folder";
            }
        }
        return facts;
    }

    EntryFacts digests() const {
        EntryFacts facts;
        ZipReader reader(file_.get(), archive_);
        for (const std::string& path : paths_) {
            const auto found = entries_.all().find(path);
            if (reader.next() && found != entries_.all().end() && found->second.kind == EntryKind::file) {
                facts[within(path)] = digest_of_entry(reader, found->second.size);
            }
        }
        return facts;
    }

private:
    std::string within(const std::string& path) const {
        return path.substr(top_.empty() ? 0 : top_.size() + 1);
    }

    // In blocks of one size, since that of the reader's pieces depends on the compression.
    static std::string digest_of_entry(ZipReader& reader, Bytes stated) {
        constexpr std::size_t block = kibibytes(64).count;
        Digest digest;
        std::string pending;
        Bytes seen;
        for (std::string_view piece; seen <= stated && !(piece = reader.read()).empty();) {
            seen += Bytes{piece.size()};
            for (pending += piece; pending.size() >= block; pending.erase(0, block)) {
                digest.add(std::string_view(pending).substr(0, block));
            }
        }
        return digest.add(pending).hex();
    }

    fs::path archive_;
    Descriptor file_;
    ArchiveEntries entries_;
    std::vector<std::string> paths_;  // in the archive's order
    std::set<std::string> executables_;
    std::string top_;
};

}  // namespace

bool hold_same_package(const fs::path& archive, const fs::path& other) {
    try {
        const ComparedArchive first(archive);
        const ComparedArchive second(other);
        return first.outline() == second.outline() && first.digests() == second.digests();
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace judge::package
