#include "judge/statement/read/source.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/statement/terms.hpp"

namespace judge::statement {
namespace {

constexpr std::size_t most_losses = 50;
constexpr std::size_t most_figures = 200;
constexpr std::size_t most_searches = 2000;
constexpr std::size_t most_figure_folders = 8;
constexpr std::string_view picture_endings = ".png .jpg .jpeg .svg .pdf .gif .webp .PNG .JPG";

bool is_picture_file(const fs::path& file) {
    return std::ranges::count(split(picture_endings, " "), lower_case(file.extension().native())) > 0;
}

}  // namespace

Source::Source(Origin origin) : origin_(std::move(origin)), files_{origin_.file} {
    document.language = language_of(origin_.file);
    if (origin_.format == PackageFormat::hydro) {
        search_also("additional_file");
    }
}

std::string Source::text_of(const fs::path& file) {
    const std::string text = replace_each(read_text_file(file, mebibytes(1)), origin_.constants);
    if (!is_utf8(text)) {
        lose("the file is not in UTF-8, so some of its letters may be wrong", "Save it as UTF-8.",
             {.file = remember(file)});
    }
    return printable(with_stray_bytes_as_latin1(text));
}

std::size_t Source::remember(const fs::path& file) {
    files_.push_back(file);
    return files_.size() - 1;
}

bool Source::may_use(const fs::path& file) const {
    std::error_code unusable;
    if (!fs::is_regular_file(file, unusable)) {
        return false;
    }
    const fs::path real = fs::canonical(file, unusable);
    const fs::path package = fs::canonical(origin_.package, unusable);
    const fs::path folder = fs::canonical(origin_.file.parent_path(), unusable);
    const auto is_in = [&](const char* name) { return is_beneath(real, package / name); };
    // At the top of a package, as DMOJ and Hydro have it, the tests and the solutions lie beside the
    // statement.
    const bool is_own = is_beneath(real, folder) &&
                        (folder != package || is_picture_file(real) || real.extension() == ".tex");
    return !unusable && (is_own || is_in("attachments")) && !is_in("data") && !is_in("submissions");
}

fs::path Source::find(const std::string& name, std::string_view endings) const {
    if (origin_.file.empty() || name.empty()) {
        return {};
    }
    if (++searches_ > most_searches) {
        refuse_as_too_large("names too many files", origin_.file);
    }
    const fs::path folder = origin_.file.parent_path();
    std::vector<fs::path> stems;
    stems.reserve(folders_.size() + 1);
    for (const std::string& inner : folders_) {
        stems.push_back(folder / inner / name);
    }
    // A contest's own booklet is made from above the packages, and names their files from there.
    const std::string own = folder.filename().native() + "/";
    if (const std::size_t start = name.rfind(own); start != std::string::npos) {
        stems.push_back(folder / name.substr(start + own.size()));
    }
    std::vector<std::string> tried = split(endings, " ");
    tried.insert(tried.begin(), "");
    for (const fs::path& stem : stems) {
        for (const std::string& ending : tried) {
            if (const fs::path file = fs::path(stem.native() + ending).lexically_normal(); may_use(file)) {
                return file;
            }
        }
    }
    return {};
}

void Source::search_also(std::string folder) {
    if (folders_.size() < most_figure_folders) {
        folders_.push_back(std::move(folder));
    }
}

Node Source::image(const std::string& name, Place place) {
    constexpr std::string_view hydro_prefix = "file://";
    const fs::path file =
        find(name.starts_with(hydro_prefix) ? name.substr(hydro_prefix.size()) : name, picture_endings);
    if (file.empty() && !find(fs::path(name).replace_extension(".asy")).empty()) {
        lose("the figure " + name + " has not been made from its Asymptote source",
             "Run `asy -f pdf` on that source, and keep the PDF beside it.", place);
        return {.kind = Kind::image};
    }
    if (file.empty()) {
        lose("the figure " + name + " is not among the statement's files",
             "Put it beside the statement. Nothing is loaded from the web or from the tests.", place);
        return {.kind = Kind::image};
    }
    if (!is_picture_file(file)) {
        lose("the figure " + name + " is of a kind that cannot be shown", "Save it as PNG, JPEG, SVG or PDF.",
             place);
        return {.kind = Kind::image};
    }
    std::string flat =
        replace_each(file.lexically_relative(origin_.file.parent_path()).native(), {{"../", ""}, {"/", "-"}});
    while (document.figures.contains(flat) && document.figures[flat].file != file) {
        flat.insert(0, "-");
    }
    document.figures.try_emplace(
        flat, Figure{.file = file, .mentioned_in = files_[place.file], .line = place.line});
    return {.kind = Kind::image, .text = flat};
}

std::string Source::linked(const std::string& target) {
    const bool is_picture = is_picture_file(target) && !lower_case(target).ends_with(".pdf");
    return is_picture && !find(target).empty() ? image(target, {}).text : target;
}

Node Source::drawing(std::string code, std::string definitions, Place place) {
    if (document.figures.size() >= most_figures) {
        refuse_as_too_large("has too many drawings", origin_.file);
    }
    const std::string name = "drawing-" + std::to_string(document.figures.size() + 1);
    document.figures[name] = {.drawing = std::move(code),
                              .definitions = std::move(definitions),
                              .mentioned_in = files_[place.file],
                              .line = place.line};
    return {.kind = Kind::image, .text = name};
}

void Source::lose(std::string message, std::string hint, Place place) {
    std::vector<Diagnostic>& losses = document.losses;
    message = excerpt(message, Bytes{300});
    if (losses.size() == most_losses) {
        losses.push_back(loss("there is more that cannot be shown", "Mend the rest first.", origin_.file));
    } else if (losses.size() < most_losses &&
               std::ranges::count(losses, message, &Diagnostic::message) == 0) {
        losses.push_back(loss(std::move(message), std::move(hint), files_[place.file], place.line));
    }
}

void refuse_as_too_large(std::string_view what, const fs::path& file) {
    throw InputError({.code = "too-large",
                      .message = "the text " + std::string(what),
                      .hint = "Simplify it, and look for a command or a file that uses itself.",
                      .file = file});
}

}  // namespace judge::statement
