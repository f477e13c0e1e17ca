#include "judge/web/pages/templates.hpp"

#include <fmt/format.h>

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>
#include <ranges>

#include "judge/base/text/text.hpp"
#include "judge/web/pages/assets.hpp"

namespace judge::web {
namespace {

namespace mustache = kainjow::mustache;

mustache::data template_data(const Json& json) {
    if (json.is_object()) {
        mustache::object object;
        for (const auto& [key, value] : json.items()) {
            object.emplace(key, template_data(value));
        }
        return mustache::data(object);  // NOLINT(modernize-return-braced-init-list): that would make a list
    }
    if (json.is_array()) {
        mustache::data list(mustache::data::type::list);
        for (const Json& item : json) {
            list.push_back(template_data(item));
        }
        return list;
    }
    if (json.is_number()) {
        return json.is_number_float() ? fmt::format("{}", json.get<double>()) : json.dump();
    }
    if (json.is_string() && !json.get_ref<const std::string&>().empty()) {
        return json.get_ref<const std::string&>();
    }
    return json == true;
}

// Looks names up from the innermost section outwards.
class StrictContext final : public mustache::basic_context<std::string> {
public:
    explicit StrictContext(const mustache::data& data) : sections_{&data} {}

    void push(const mustache::data* data) override { sections_.push_back(data); }
    void pop() override { sections_.pop_back(); }
    const mustache::data* get_partial(const std::string& /*name*/) const override { return nullptr; }

    const mustache::data* get(const std::string& name) const override {
        if (name == ".") {
            return sections_.back();
        }
        const std::size_t dot = name.find('.');
        for (const mustache::data* section : sections_ | std::views::reverse) {
            const mustache::data* value = section->get(name.substr(0, dot));
            value = value != nullptr && dot != std::string::npos ? value->get(name.substr(dot + 1)) : value;
            if (value != nullptr) {
                return value;
            }
        }
        throw std::logic_error("a template names \"" + name + "\", which its data lacks");
    }

private:
    std::vector<const mustache::data*> sections_;
};

// Parts are put in once, here: the library would parse them again at each use.
std::string template_text(const std::string& name) {
    std::string text = read_file(assets_directory() / "pages" / (name + ".html"));
    for (std::size_t start = 0; (start = text.find("{{>")) != std::string::npos;) {
        const std::size_t end = text.find("}}", start);
        text.replace(start, end + 2 - start,
                     trimmed(template_text("parts/" + text.substr(start + 3, end - start - 3))));
    }
    return text;
}

}  // namespace

std::string rendered(const std::string& name, const Json& data) {
    // Rendering changes a template's state.
    static thread_local std::map<std::string, mustache::mustache> templates;
    auto found = templates.find(name);
    if (found == templates.end()) {
        found = templates.try_emplace(name, template_text(name)).first;
        found->second.set_custom_escape([](const std::string& text) { return html_escaped(text); });
    }
    const mustache::data values = template_data(data);
    StrictContext context(values);
    std::string html = found->second.render(context);
    if (!found->second.is_valid()) {
        throw std::logic_error("the template " + name + " is broken: " + found->second.error_message());
    }
    return html;
}

}  // namespace judge::web
