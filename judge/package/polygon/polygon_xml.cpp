#include "judge/package/polygon/polygon_xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"

namespace judge::package {

struct Xml::Document {
    fs::path file;
    std::vector<std::ptrdiff_t> line_ends;
    pugi::xml_document tree;

    int line_at(std::ptrdiff_t offset) const {
        return 1 + static_cast<int>(std::ranges::lower_bound(line_ends, offset) - line_ends.begin());
    }
};

Xml Xml::load(const fs::path& file) {
    constexpr Bytes largest = mebibytes(16);
    if (!fs::is_regular_file(file) || fs::file_size(file) > largest.count) {
        refuse_package(file, "this is not an ordinary file of at most " + to_text(largest),
                       "Download the package from Polygon again.");
    }
    const std::string bytes = read_up_to(open_input(file, "file").get(), largest);
    require_mark_on_wide_text(bytes, file);
    const std::string text = plain_text(bytes);
    const auto document = std::make_shared<Document>();
    document->file = file;
    for (std::size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1)) {
        document->line_ends.push_back(static_cast<std::ptrdiff_t>(end));
    }
    const pugi::xml_parse_result result =
        document->tree.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
        refuse_package(file, fmt::format("this is not valid XML: {}", lower_case(result.description())),
                       "Mend that line, or download the package from Polygon again.",
                       document->line_at(result.offset));
    }
    return {document, document->tree.document_element()};
}

// The parser lets a repeated attribute through.
void Xml::require_distinct_attributes() const {
    std::set<std::string_view> seen;
    for (const pugi::xml_attribute& attribute : node_.attributes()) {
        if (!seen.insert(attribute.name()).second) {
            refuse(fmt::format("<{}> has {} twice", name(), attribute.name()), "Remove one of them.");
        }
    }
}

std::vector<Xml> Xml::all(std::string_view path) const {
    std::vector<Xml> found{*this};
    for (const std::string& step : split(path, "/")) {
        std::vector<Xml> children;
        for (const Xml& parent : found) {
            for (const pugi::xml_node& child : parent.node_.children(step.c_str())) {
                children.push_back({document_, child});
                children.back().require_distinct_attributes();
            }
        }
        found = std::move(children);
    }
    return found;
}

std::optional<Xml> Xml::find(std::string_view path) const {
    const std::vector<Xml> found = all(path);
    if (found.size() > 1) {
        found[1].refuse(fmt::format("<{}> is given twice", found[1].name()), "Remove one of them.");
    }
    return found.empty() ? std::nullopt : std::optional(found.front());
}

Xml Xml::at(std::string_view path) const {
    std::optional<Xml> found = find(path);
    if (!found) {
        refuse(fmt::format("<{}> has no <{}>", name(), replace_all(path, "/", "><")),
               "Add it, or download the package from Polygon again.");
    }
    return std::move(*found);
}

std::string Xml::text() const {
    return std::string(trimmed(node_.text().get()));
}

double Xml::parse(std::string_view what, std::string_view text, double least, double most) const {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool fits = value >= least && value <= most;
    if (error != std::errc() || end != text.data() + text.size() || !fits) {
        refuse(fmt::format("{} must be a number from {} to {}, not \"{}\"", what, least, most,
                           excerpt(text, Bytes{60})),
               "Write it with no unit.");
    }
    return value;
}

double Xml::number(double least, double most) const {
    return parse("<" + name() + ">", text(), least, most);
}

std::string Xml::attribute(const char* name) const {
    return std::string(trimmed(node_.attribute(name).value()));
}

std::optional<double> Xml::number_attribute(const char* name, double least, double most) const {
    const std::string value = attribute(name);
    return value.empty() ? std::nullopt : std::optional(parse(name, value, least, most));
}

bool Xml::flag(const char* name) const {
    const std::string value = lower_case(attribute(name));
    if (!value.empty() && value != "true" && value != "false") {
        refuse(fmt::format("{} must be true or false, not \"{}\"", name, excerpt(value, Bytes{60})),
               fmt::format("Write it like {}=\"true\".", name));
    }
    return value == "true";
}

fs::path Xml::package_path(const std::string& relative) const {
    const fs::path path = replace_all(relative, "\\", "/");
    if (path.empty() || path.is_absolute() || std::ranges::count(path, fs::path("..")) > 0) {
        refuse(fmt::format("\"{}\" is not a path inside the package", relative),
               "Start it at the package's top, like files/check.cpp.");
    }
    return document_->file.parent_path() / path.lexically_normal();
}

fs::path Xml::file() const {
    fs::path path = package_path(attribute("path"));
    if (std::error_code unusable; !fs::is_regular_file(path, unusable)) {
        refuse(fmt::format("the package has no file {}", attribute("path")),
               "Add it, or download the package from Polygon again.");
    }
    return path;
}

Diagnostic Xml::remark(std::string message, std::string hint) const {
    return {.code = "no-effect",
            .message = std::move(message),
            .hint = std::move(hint),
            .file = document_->file,
            .line = document_->line_at(node_.offset_debug())};
}

void Xml::refuse(std::string message, std::string hint) const {
    refuse_package(document_->file, std::move(message), std::move(hint),
                   document_->line_at(node_.offset_debug()));
}

void Xml::refuse_feature(std::string_view feature) const {
    Diagnostic diagnostic = remark(fmt::format("{} is not supported", feature),
                                   "Verdicts would be wrong without it. docs/polygon.md lists what is read.");
    diagnostic.code = "unsupported-package";
    throw InputError(std::move(diagnostic));
}

}  // namespace judge::package
