#include "judge/cli/options/common_options.hpp"
#include "judge/cli/options/judging_options.hpp"

namespace judge::cli {
namespace {

void add_broker(CLI::App& command, BrokerArguments& broker, const char* token_option,
                const char* token_meaning) {
    command.add_option("--nats", broker.url, "The broker that carries jobs to workers")
        ->type_name("URL")
        ->envname("JUDGE_NATS_URL");
    command.add_option(token_option, broker.token_file, token_meaning)->type_name("FILE");
    command.add_option("--nats-creds", broker.credentials, "A NATS credentials file")->type_name("FILE");
    command.add_option("--nats-ca", broker.authority, "Trust this authority for the broker's TLS")
        ->type_name("FILE");
    CLI::Option* certificate =
        command.add_option("--nats-cert", broker.certificate, "Our certificate for it")->type_name("FILE");
    certificate->needs(
        command.add_option("--nats-key", broker.key, "That certificate's key")->type_name("FILE"));
}

void add_log_format(CLI::App& command, std::string& format) {
    command.add_option("--log-format", format, "How to write the log on stderr; by default text")
        ->type_name("")
        ->check(CLI::IsMember({"text", "json"}));
}

void add_serve_options(CLI::App& command, ServeArguments& it) {
    command
        .add_option("CONTEST", it.contest,
                    "A contest's or a site's directory; without it, a practice contest")
        ->type_name("");
    command.add_option("--listen", it.listen, "By default 127.0.0.1:8080")
        ->type_name("HOST:PORT")
        ->envname("JUDGE_LISTEN");
    command.add_option("--data", it.data, "Where everything is stored; by default CONTEST/judge-data")
        ->type_name("DIR")
        ->envname("JUDGE_DATA_DIR");
    command
        .add_option("--slots", it.slots,
                    "Programs to run at once here; by default one less than the cores, or none with --nats")
        ->type_name("N")
        ->check(number_between(0, 4096, true));
    add_broker(command, it.broker, "--worker-token-file", "The workers' secret; made if the file is missing");
    command.add_flag("--behind-proxy", it.behind_proxy, "Believe X-Forwarded-For");
    command.add_option("--reset-password", it.reset_password, "Start with a new password for this account")
        ->type_name("USERNAME");
    add_log_format(command, it.log_format);
}

void add_worker_options(CLI::App& command, WorkerArguments& it) {
    command.add_option("--server", it.server, "Where to fetch packages and sources")
        ->type_name("URL")
        ->required();
    command.add_option("--slots", it.slots, "Programs to run at once; by default and at most one a core")
        ->type_name("N")
        ->check(number_between(1, 4096, true));
    add_broker(command, it.broker, "--token-file", "A copy of the server's --worker-token-file");
    command.get_option("--nats")->required();
    command.get_option("--token-file")->required();
    command.add_option("--name", it.name, "What the jury sees; by default the machine's name")
        ->type_name("NAME");
    add_log_format(command, it.log_format);
}

void add_submit_options(CLI::App& command, SubmitArguments& it) {
    command.add_option("PROBLEM", it.problem, "Its id or its label in the contest")
        ->required()
        ->type_name("");
    command.add_option("SOURCE", it.sources, "The program's file, files or directory")
        ->required()
        ->type_name("");
    command.add_option("--server,--url", it.server, "By default http://127.0.0.1:8080")
        ->type_name("URL")
        ->envname("JUDGE_SERVER");
    command.add_option("--contest", it.contest, "Its id, where a site has several running; or archive")
        ->type_name("NAME")
        ->envname("JUDGE_CONTEST");
    command
        .add_option("--user", it.user,
                    "With the password in JUDGE_PASSWORD, or typed; by default as in ~/.netrc")
        ->type_name("NAME")
        ->envname("JUDGE_USER");
    command.add_option("--language", it.language, "The language, where the name does not tell")
        ->type_name("ID");
    command.add_flag("--no-wait", it.no_wait, "Leave once it is stored");
}

void add_scoreboard_options(CLI::App& command, ScoreboardArguments& it) {
    command.add_option("FEED", it.feed, "A file with one event a line; - for stdin")
        ->required()
        ->type_name("");
    command.add_flag("--frozen", it.frozen, "As the public saw it during the freeze");
}

void add_backup_options(CLI::App& command, BackupArguments& it) {
    command.add_option("DESTINATION", it.destination, "A new directory")->required()->type_name("");
    command.add_option("--data", it.data, "The server's data directory")
        ->type_name("DIR")
        ->envname("JUDGE_DATA_DIR")
        ->required();
}

void add_adopt_options(CLI::App& command, AdoptArguments& it) {
    command
        .add_option("CONTEST", it.contest,
                    "A contest's data directory, or the directory that it was served from")
        ->required()
        ->type_name("");
    command.add_option("SITE", it.site, "A directory with site.yaml")->required()->type_name("");
    command.add_option("--data", it.data, "The site's data directory; by default SITE/judge-data")
        ->type_name("DIR")
        ->envname("JUDGE_DATA_DIR");
    command.add_option("--id", it.id, "The contest's id in the site; by default its own")->type_name("NAME");
}

void add_ping_options(CLI::App& command, PingArguments& it) {
    command.add_option("SERVER", it.server, "By default where `judge serve` listens")
        ->type_name("")
        ->envname("JUDGE_LISTEN");
}

void add_class_command(CommandTable& table, const ContestRunner& runner) {
    auto& it = table.keep<ClassArguments>();
    CLI::App& command =
        table.add("class", "Mark a class: a spreadsheet, feedback, and a report sorted by bug",
                  "judge class tests/ submissions.zip --output marked\n"
                  "judge class kings hw1/ --output marked --gradebook grades.csv",
                  [&table, &it, runner] { return runner(table.invocation, it); });
    command
        .add_option("PROBLEM", it.problem,
                    "A bundled id or alias, or a directory or archive with a package or loose tests")
        ->required()
        ->type_name("");
    command
        .add_option("DOWNLOAD", it.download,
                    "From Moodle, Canvas or Blackboard, or a folder or ZIP archive of students' work")
        ->required()
        ->type_name("");
    command.add_option("-o,--output", it.output, "Where marks.csv, report.html and feedback/ go")
        ->type_name("DIR")
        ->required();
    CLI::Option* gradebook =
        command
            .add_option("--gradebook", it.gradebook, "Your exported gradebook, to fill in as gradebook.csv")
            ->type_name("FILE");
    command.add_option("--column", it.column, "The heading or the number of its column for the marks")
        ->type_name("NAME")
        ->needs(gradebook);
    command.add_option("--encoding", it.encoding, "Of file names and a gradebook that are not UTF-8")
        ->type_name("NAME");
    command.add_flag("--reveal", it.reveal, "Let the feedback show a hidden test that failed");
    command.add_flag("--explain", it.explain, "Look deeper into each failure that the feedback shows; slow");
    command
        .add_option("--base", it.base, "Code that was handed out, which is no sign of copying; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command
        .add_option("--search-seconds", it.search_seconds, "Time for finding the smallest input of each bug")
        ->type_name("N")
        ->check(number_between(0, 86'400, false));
    command.add_flag("--rejudge", it.rejudge, "Judge everyone again, and not only what is new");
    command.add_option("--language", it.language, "The language, where the names do not tell")
        ->type_name("ID");
    add_limit_options(command, it.overrides);
    add_checker_options(command, it.overrides);
    add_file_options(command, it.overrides);
    add_jobs(table, command);
}

void add_similar_options(CLI::App& command, SimilarArguments& it) {
    command
        .add_option("DIR", it.directories,
                    "The submissions to one problem, a file or a folder each, or a class's download")
        ->required()
        ->type_name("");
    command.add_option("--base", it.base, "Code that was handed out, which counts for nothing; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command.add_option("--html", it.html, "Write a page that shows the pairs side by side")
        ->type_name("FILE");
    CLI::Option* all = command.add_flag("--all", it.all, "List every pair, however low its score");
    command.add_option("--threshold", it.threshold, "List the pairs that score at least this, from 0 to 1")
        ->type_name("X")
        ->check(number_between(0, 1, false))
        ->excludes(all);
    command.add_option("--language", it.language, "Of all the sources; by default each one's ending tells")
        ->type_name("ID");
}

void add_listen_options(CLI::App& command, ListenArguments& it) {
    command.add_option("DIR", it.directory, "Where each problem gets its folder; by default here")
        ->type_name("");
    command.add_option("--port", it.port, "By default the first free one of those that the extension knows")
        ->type_name("N")
        ->check(number_between(0, UINT16_MAX, true));
}

}  // namespace

void add_contest_commands(CommandTable& table, const ContestRunner& runner) {
    const auto add = [&]<typename Arguments>(const char* name, const char* job, const char* examples,
                                             void (*add_options)(CLI::App&, Arguments&)) {
        auto& arguments = table.keep<Arguments>();
        add_options(table.add(name, job, examples,
                              [&table, &arguments, runner] { return runner(table.invocation, arguments); }),
                    arguments);
    };
    add("listen", "Receive problems from the Competitive Companion browser extension",
        "judge listen\njudge listen round-1 --port 10043", add_listen_options);
    add_class_command(table, runner);
    add("similar", "Find submissions that are alike, despite disguises",
        "judge similar hw1 --html similar.html\njudge similar hw1.zip hw2.zip --base starter.py",
        add_similar_options);
    add("serve", "Run a contest, or a site with many, with its pages and its API",
        "judge serve\njudge serve path/to/contest --listen 0.0.0.0:8080\njudge serve my-site\n"
        "judge serve path/to/contest --nats nats://broker:4222 --worker-token-file token",
        add_serve_options);
    add("worker", "Judge for a server on another machine",
        "judge worker --nats nats://broker:4222 --server http://contest:8080 --token-file token",
        add_worker_options);
    add("submit", "Send a program to a contest and wait for the verdict",
        "judge submit A solution.cpp --server http://contest:8080 --user team1", add_submit_options);
    add("scoreboard", "Print the standings of a Contest API event feed", "judge scoreboard event-feed.ndjson",
        add_scoreboard_options);
    add("backup", "Copy a contest's or a site's data, even while it is served",
        "judge backup --data path/to/contest/judge-data backup-1", add_backup_options);
    add("adopt", "Copy a contest that was served by itself into a site",
        "judge adopt path/to/contest my-site", add_adopt_options);
    add("ping", "Check that a server answers", "judge ping http://contest:8080", add_ping_options);
}

}  // namespace judge::cli
