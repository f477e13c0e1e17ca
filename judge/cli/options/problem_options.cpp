#include "judge/cli/options/common_options.hpp"

namespace judge::cli {
namespace {

class ProblemOptions {
public:
    explicit ProblemOptions(CommandTable& table) : table_(table) {
        add_grade_commands(table);
        add_run_command(table);
        add_check();
        add_reading();
        add_authoring();
        add_verify();
        add_stress_commands(table);
        add_export();
        add_statement();
        table_.add("doctor", "Check this machine's sandbox and compilers", "judge doctor",
                   [this] { return doctor(table_.invocation); });
    }

private:
    void add_check() {
        CLI::App& command = table_.add("check", "Compare an output with an answer",
                                       "judge check exact answer.txt output.txt\n"
                                       "./a.out < 1.in | judge check tokens 1.ans - float_tolerance 1e-6",
                                       [this] { return check(table_.invocation, check_); });
        command.add_option("CHECKER", check_.checker, "exact, count, tokens or lines")
            ->required()
            ->type_name("");
        command.add_option("ANSWER", check_.answer, "The right answer")->required()->type_name("");
        command.add_option("OUTPUT", check_.output, "The output to check; - for stdin")
            ->required()
            ->type_name("");
        command.add_option("ARG", check_.arguments, "Arguments for the checker")->type_name("");
    }

    void add_show() {
        CLI::App& command = table_.add("show", "Print a problem's statement and samples, or its editorial",
                                       "judge show kings\njudge show kings --editorial",
                                       [this] { return show(table_.invocation, show_); });
        add_problem(command, show_.problem);
        CLI::Option* editorial =
            command.add_flag("--editorial", show_.editorial, "Print how to solve it, once you have");
        command.add_flag("--spoil", show_.spoil, "Even if you have not solved it")->needs(editorial);
    }

    void add_statement() {
        CLI::App& command =
            table_.add("statement", "Make a PDF or a page of a statement, or a booklet of several",
                       "judge statement kings --output kings.pdf\n"
                       "judge statement problems/* --title 'Spring Cup' --output booklet.pdf",
                       [this] { return print_statement(table_.invocation, statement_); });
        command.add_option("PROBLEM", statement_.problems, "Bundled ids or aliases, directories or archives")
            ->required()
            ->type_name("");
        command.add_option("-o,--output", statement_.output, "A .pdf or .html file")
            ->required()
            ->type_name("FILE");
        CLI::Option* title =
            command.add_option("--title", statement_.title, "The title on the cover")->type_name("TEXT");
        command.add_option("--subtitle", statement_.subtitle, "A line beneath it, such as the date")
            ->type_name("TEXT")
            ->needs(title);
        command.add_option("--language", statement_.language, "The statements' language, such as sv")
            ->type_name("CODE");
        command.add_flag("--strict", statement_.strict, "Fail if anything cannot be shown");
    }

    void add_reading() {
        table_.add("list", "List the bundled problems", "judge list",
                   [this] { return list(table_.invocation); });
        add_show();
        CLI::App& command = table_.add("hint", "Print a problem's hints; some open after an attempt",
                                       "judge hint kings\njudge hint kings 1",
                                       [this] { return hint(table_.invocation, problem_, hint_number_); });
        add_problem(command, problem_);
        command.add_option("NUMBER", hint_number_, "Only this hint")
            ->type_name("")
            ->check(number_between(1, 9999, true));
    }

    void add_authoring() {
        CLI::App& starter =
            table_.add("new", "Start a problem from a small one that verifies", "judge new path/to/package",
                       [this] { return new_problem(table_.invocation, problem_, template_); });
        starter.add_option("DIR", problem_, "A new or empty directory")->required()->type_name("");
        starter
            .add_option("--template", template_,
                        "basic (the default), subtasks, interactive, function or float")
            ->type_name("KIND");
        CLI::App& command = table_.add(
            "generate", "Rebuild a problem's generated tests and write their hashes",
            "judge generate path/to/package", [this] { return generate(table_.invocation, problem_); });
        add_problem(command, problem_);
        add_jobs(table_, command);
    }

    void add_verify() {
        CLI::App& command =
            table_.add("verify", "Check a package's tests, solutions and validators against each other",
                       "judge verify path/to/package --strict --html report.html\n"
                       "judge verify path/to/package --quick\n"
                       "judge verify chineseknight --exhaustive --slice 1/50\n"
                       "judge verify manmachine --mutants --seconds 30",
                       [this] { return verify(table_.invocation, verify_); });
        command.add_option("PROBLEM", verify_.problems, "Bundled ids or aliases, directories or archives")
            ->required()
            ->type_name("");
        command.add_flag("--strict", verify_.strict, "Fail on warnings too");
        command.add_flag("--no-cache", verify_.no_cache, "Reuse no earlier run");
        command.add_option("--html", verify_.html, "Also write the report as a page")->type_name("FILE");
        CLI::Option* exhaustive =
            command.add_flag("--exhaustive", verify_.exhaustive, "Compare the references on every input");
        command.add_option("--slice", verify_.slice, "Only every Nth batch of them, from the Kth")
            ->type_name("K/N")
            ->needs(exhaustive);
        CLI::Option* mutants = command.add_flag("--mutants", verify_.mutants,
                                                "List small changes to the solutions that the tests accept");
        command
            .add_flag("--quick", verify_.quick,
                      "Stop each solution once its label is shown, and skip the slower checks")
            ->excludes(exhaustive)
            ->excludes(mutants);
        command.add_option("--mutate", verify_.mutate, "Change only this accepted solution")
            ->type_name("NAME")
            ->allow_extra_args(false)
            ->needs(mutants);
        add_seconds(command, verify_.seconds, "Start no mutant after this long; by default 60")
            ->needs(mutants);
        add_seed(command, verify_.seed, "Picks the mutants and their random inputs")->needs(mutants);
        add_jobs(table_, command);
    }

    void add_export() {
        CLI::App& command = table_.add("export", "Write a self-contained package for other judges",
                                       "judge export kings --output kings.zip\n"
                                       "judge export path/to/package --output out/package --format legacy",
                                       [this] { return export_problem(table_.invocation, export_); });
        add_problem(command, export_.problem);
        command.add_option("-o,--output", export_.output, "A new directory, .zip or .kpp")
            ->required()
            ->type_name("PATH");
        command.add_option("--format", export_.format, "The version of the ICPC format; by default 2025-09")
            ->type_name("")
            ->check(CLI::IsMember({"2025-09", "legacy"}));
        add_jobs(table_, command);
    }

    CommandTable& table_;
    std::string problem_;
    std::string template_ = "basic";
    CheckArguments check_;
    ShowArguments show_;
    StatementArguments statement_;
    VerifyArguments verify_;
    ExportArguments export_;
    std::optional<std::size_t> hint_number_;
};

}  // namespace

void add_problem_commands(CommandTable& table) {
    table.keep<ProblemOptions>(table);
}

}  // namespace judge::cli
