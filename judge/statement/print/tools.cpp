#include "judge/statement/print/tools.hpp"

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::statement {

std::string PrintTools::require(const std::string& tool) {
    static const std::map<std::string, std::string> packages{
        {"xelatex", "texlive-xetex lmodern fonts-cmu fonts-noto-core fonts-wqy-microhei"},
        {"fc-list", "fontconfig"},
        {"pdftoppm", "poppler-utils"},
        {"rsvg-convert", "librsvg2-bin"}};
    std::optional<std::string> path = toolchain::find_tool(tool);
    if (!path) {
        throw JudgeError({.code = "missing-typesetter",
                          .message = tool + " is not installed",
                          .hint = "On Debian or Ubuntu, run: sudo apt-get install --no-install-recommends " +
                                  (packages.contains(tool) ? packages.at(tool) : tool)});
    }
    return std::move(*path);
}

std::unique_ptr<toolchain::ToolRun> PrintTools::run(std::vector<std::string> command, Seconds time,
                                                    const toolchain::ToolRun::Prepare& prepare) const {
    command.front() = require(command.front());
    const sandbox::RunRequest request{
        .command = std::move(command),
        .directory = {},
        .limits = toolchain::tool_limits(time, mebibytes(2048), mebibytes(256)),
        .runtime = {
            .readable_paths = {"/etc/fonts", "/etc/papersize", "/etc/texmf", "/usr/local/share/fonts",
                               "/usr/share/fontconfig", "/usr/share/fonts", "/usr/share/mime",
                               "/usr/share/poppler", "/usr/share/texlive", "/usr/share/texmf",
                               "/var/cache/fontconfig", "/var/lib/texmf"},
            // With a fixed date, the same booklet is the same bytes on each run.
            .environment = {"HOME=.", "TMPDIR=.", "SOURCE_DATE_EPOCH=1", "shell_escape=f", "openin_any=p",
                            "openout_any=p", "max_print_line=1000", "MKTEXTFM=0", "MKTEXPK=0", "MKTEXFMT=0"},
            .shell_tools = true,
            .event_loop = true}};
    return std::make_unique<toolchain::ToolRun>(runner_, scratch_, request, prepare, stop_);
}

std::string PrintTools::result(const toolchain::ToolRun& run, const std::string& name) const {
    const TemporaryDirectory folder(scratch_, "printed-");
    const fs::path file = folder.path() / name;
    run.collect(name, file, read_only_mode);
    return fs::is_regular_file(file) ? read_file(file, mebibytes(256)) : "";
}

std::string failure_of(const toolchain::ToolRun& run) {
    if (run.outcome().exceeded) {
        return "it takes too much time, memory or space";
    }
    const std::vector<std::string> lines = split(run.log(), "\n");
    for (const std::string& line : lines) {
        if (line.starts_with("! ")) {
            return printable_line(excerpt(line.substr(2), Bytes{200}));
        }
    }
    return lines.empty() ? "no reason was given" : printable_line(excerpt(lines.back(), Bytes{200}));
}

}  // namespace judge::statement
