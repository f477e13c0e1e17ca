#pragma once

#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/files.hpp"

namespace judge::package {

// An element of problem.xml that knows its place. Asking it for what it lacks throws InputError.
class Xml {
public:
    static Xml load(const fs::path& file);

    std::string name() const { return node_.name(); }
    // "groups/group" gives each <group> of each <groups>.
    std::vector<Xml> all(std::string_view path) const;
    // Refuses a repeated one.
    std::optional<Xml> find(std::string_view path) const;
    Xml at(std::string_view path) const;

    std::string text() const;
    double number(double least, double most) const;

    // Empty if it is absent.
    std::string attribute(const char* name) const;
    std::optional<double> number_attribute(const char* name, double least, double most) const;
    bool flag(const char* name) const;

    // A path that this element gives, which must stay inside the package.
    fs::path package_path(const std::string& relative) const;
    // The file in the attribute `path`, which must exist.
    fs::path file() const;

    Diagnostic remark(std::string message, std::string hint) const;
    [[noreturn]] void refuse(std::string message, std::string hint) const;
    [[noreturn]] void refuse_feature(std::string_view feature) const;

private:
    struct Document;

    Xml(std::shared_ptr<const Document> document, pugi::xml_node node)
        : document_(std::move(document)), node_(node) {}
    double parse(std::string_view what, std::string_view text, double least, double most) const;
    void require_distinct_attributes() const;

    std::shared_ptr<const Document> document_;
    pugi::xml_node node_;
};

}  // namespace judge::package
