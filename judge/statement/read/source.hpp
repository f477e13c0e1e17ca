#pragma once

#include <optional>
#include <string_view>

#include "judge/model/problem.hpp"
#include "judge/statement/document.hpp"

namespace judge::statement {

struct Place {
    std::size_t file = 0;  // among those that the Source has read
    int line = 0;
};

// Where a document comes from. Without a file, it can name no other.
struct Origin {
    fs::path file{};
    fs::path package{};
    PackageFormat format = PackageFormat::icpc_2025_09;
    std::map<std::string, std::string> constants{};
    bool is_editorial = false;
    bool has_samples = true;  // if not, the examples in its own text are shown
};

// What both readers share: the files that a document may use, and the Document as it grows.
class Source {
public:
    explicit Source(Origin origin);

    const Origin& origin() const { return origin_; }
    // Valid UTF-8 without control characters, with the constants filled in.
    std::string text_of(const fs::path& file);
    // The file's number, for a Place.
    std::size_t remember(const fs::path& file);
    // Empty unless it is beside the document or among the attachments, and is no test.
    fs::path find(const std::string& name, std::string_view endings = "") const;
    void search_also(std::string folder);

    // Reports a file that cannot be shown, and then gives an image without a figure.
    Node image(const std::string& name, Place place);
    // The name of a figure if the link is to a picture beside the document, and otherwise the target itself.
    std::string linked(const std::string& target);
    Node drawing(std::string code, std::string definitions, Place place);
    // Reports each message once.
    void lose(std::string message, std::string hint, Place place);

    Document document;

private:
    bool may_use(const fs::path& file) const;

    Origin origin_;
    std::vector<fs::path> files_;
    std::vector<std::string> folders_{""};
    mutable std::size_t searches_ = 0;
};

// Throws InputError.
[[noreturn]] void refuse_as_too_large(std::string_view what, const fs::path& file);

}  // namespace judge::statement
