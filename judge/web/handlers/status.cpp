#include "judge/web/handlers/status.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/queue/stored_report.hpp"
#include "judge/web/handout.hpp"
#include "judge/web/pages/assets.hpp"

namespace judge::web {
namespace {

Json check_json(const std::string& name, const char* state, const std::string& message, const char* page) {
    return {{"name", name}, {"state", state}, {"message", message}, {"page", page}};
}

template <typename Check>
std::optional<contest::CheckResult> check_result_for(const RequestContext& call, const Check& check) {
    return call.read([&](const contest::View& view) {
        const contest::CheckResult* result = contest::check_result_of(view.state, check);
        return result != nullptr ? std::optional(*result) : std::nullopt;
    });
}

std::vector<std::string> differences_between(const queue::QueueReport& queue) {
    std::map<std::string, std::set<std::string>> versions;
    std::set<Millis> probes;
    for (const queue::WorkerReport& worker : queue.workers) {
        if (worker.present) {
            probes.insert(worker.status.probe_time);
            for (const auto& [language, version] : worker.status.toolchains) {
                versions[language].insert(version);
            }
        }
    }
    std::vector<std::string> differences;
    for (const auto& [language, seen] : versions) {
        if (seen.size() > 1) {
            differences.push_back(
                fmt::format("The toolchains for {} differ: {}.", language, fmt::join(seen, "; ")));
        }
    }
    if (!probes.empty() && *probes.rbegin() > *probes.begin() * 3 / 2) {
        differences.push_back(fmt::format("The same work takes one worker {} ms and another {} ms.",
                                          probes.begin()->count(), probes.rbegin()->count()));
    }
    return differences;
}

Json sandbox_check(const queue::QueueReport& queue) {
    std::set<std::string> isolations;
    std::size_t slots = 0;
    for (const queue::WorkerReport& worker : queue.workers) {
        if (worker.present && worker.status.trouble.empty()) {
            slots += worker.status.slots;
            isolations.insert(fmt::format("{}", fmt::join(worker.status.isolation, ", ")));
        }
    }
    return slots == 0
               ? check_json("Sandbox", "failed", "No worker is judging.", "/jury/workers")
               : check_json("Sandbox", "ok",
                            fmt::format("{}, with {}.", counted(slots, "slot"), fmt::join(isolations, "; ")),
                            "/jury/workers");
}

Json language_check(const RequestContext& call, const queue::QueueReport& queue) {
    std::vector<std::string> ids = call.read([](const contest::View& view) {
        std::vector<std::string> offered = view.state.settings.languages;
        for (const contest::Language& language : view.state.languages.all()) {
            if (view.state.settings.languages.empty() && language.id != contest::outputs_language) {
                offered.push_back(language.id);
            }
        }
        return offered;
    });
    const char* state = "ok";
    for (const std::string& id : ids) {
        const contest::LanguageCheck check{.subject = id};
        const std::optional<contest::CheckResult> result = check_result_for(call, check);
        if (std::ranges::none_of(queue.workers, [&](const auto& it) {
                return it.present && it.status.toolchains.contains(id);
            })) {
            return check_json("Languages", "failed", fmt::format("No worker has {}.", id), "/jury/workers");
        }
        if (result && !result->ok) {
            return check_json("Languages", "failed",
                              id + ": " + queue::read_stored<queue::CheckOutcome>(result->report).message,
                              "/jury/workers");
        }
        if (!result) {
            state = call.services.judging.has(check) ? "running" : "unchecked";
        }
    }
    return check_json("Languages", state, fmt::format("{}.", fmt::join(ids, ", ")), "/jury/workers");
}

Json account_check(const contest::View& view, bool is_in_site) {
    std::set<std::string_view> with_account;
    for (const contest::Account& account : view.state.accounts.all()) {
        with_account.insert(account.team_id);
    }
    const auto& teams = view.state.teams.all();
    const auto without = static_cast<std::size_t>(std::ranges::count_if(
        teams, [&](const contest::Team& it) { return it.is_ranked() && !with_account.contains(it.id); }));
    if (teams.empty() && is_in_site) {
        return view.state.settings.visibility == contest::Visibility::members
                   ? check_json("Accounts", "failed",
                                "It is for members, and has none yet. Add them under Manage.", "/jury/teams")
                   : check_json("Accounts", "ok", "The site's users join by themselves.", "/jury/teams");
    }
    if (teams.empty() || without > 0) {
        return check_json("Accounts", "failed",
                          teams.empty() ? "There are no teams yet."
                                        : "There is no account for " + counted(without, "team") + ".",
                          "/jury/teams");
    }
    return check_json("Accounts", "ok", counted(teams.size(), "team") + ", each with an account.",
                      "/jury/teams");
}

Json readiness(const RequestContext& call, const queue::QueueReport& queue) {
    Json checks = Json::array(
        {sandbox_check(queue), language_check(call, queue),
         call.read([&](const contest::View& view) { return account_check(view, call.site.has_value()); })});
    const auto [schedule, problems] = call.read(
        [](const contest::View& view) { return std::pair(view.state.settings.schedule, view.problems()); });
    if (!schedule.start) {
        checks.push_back(check_json("Schedule", "warning", "No start is set.", "/jury/contest"));
    }
    if (problems.empty()) {
        checks.push_back(check_json("Problems", "failed", "There are none yet.", "/jury/problems"));
    }
    for (const contest::ContestProblem& problem : problems) {
        const Json preflight = preflight_json(call, problem);
        checks.push_back(check_json(problem.heading(), preflight["state"].get<std::string>().c_str(),
                                    preflight["message"], "/jury/problems"));
    }
    if (const std::vector<std::string> missing = missing_libraries(); !missing.empty()) {
        checks.push_back(check_json(
            "Pages", "warning",
            fmt::format("Install {} for maths and highlighting.", fmt::join(missing, " and ")), "/jury"));
    }
    return checks;
}

std::size_t count_current_judgements(const contest::ContestState& state,
                                     bool (*is_counted)(const contest::Judgement&)) {
    return static_cast<std::size_t>(
        std::ranges::count_if(state.submissions.all(), [&](const contest::Submission& submission) {
            const contest::Judgement* judgement = state.current_judgement(submission);
            return judgement != nullptr && is_counted(*judgement);
        }));
}

Json attention(const RequestContext& call, const queue::QueueReport& queue) {
    Json items = Json::array();
    const auto add = [&](const char* code, std::size_t count, const std::string& message, const char* page) {
        if (count > 0) {
            items.push_back({{"code", code}, {"count", count}, {"message", message}, {"page", page}});
        }
    };
    call.read([&](const contest::View& view) {
        const contest::ContestState& state = view.state;
        const std::size_t errors = count_current_judgements(
            state, [](const contest::Judgement& it) { return it.verdict == Verdict::judge_error; });
        const std::size_t flags = count_current_judgements(state, contest::needs_review);
        const std::size_t questions = contest::unanswered_questions(state).size();
        const auto rejudges = static_cast<std::size_t>(
            std::ranges::count(state.rejudges.all(), contest::RejudgeState::open, &contest::Rejudge::state));
        add("judge-errors", errors, counted(errors, "judge error") + " to rejudge or override.",
            "/jury/submissions?verdict=JE");
        add("flags", flags, counted(flags, "flagged submission") + " to review.",
            "/jury/submissions?verdict=flagged");
        add("questions", questions, counted(questions, "unanswered question") + ".", "/jury/clarifications");
        add("rejudges", rejudges, counted(rejudges, "open rejudge") + " to apply or cancel.",
            "/jury/rejudges");
        const auto candidates = static_cast<std::size_t>(
            std::ranges::count_if(state.package_versions.all(), &contest::PackageVersion::is_candidate));
        add("packages", candidates, counted(candidates, "uploaded package") + " to use or discard.",
            "/jury/problems");
        add("paused", state.settings.paused ? 1 : 0, "Judging is paused.", "/jury/contest");
    });
    for (const auto& [language, count] : queue.stranded) {
        add("no-worker", count, fmt::format("No worker has {}, for {}.", language, counted(count, "job")),
            "/jury/workers");
    }
    add("slow-queue", queue.longest_wait(contest::submission_category) > std::chrono::minutes(1) ? 1 : 0,
        "A submission has waited " +
            span_text(
                std::chrono::floor<std::chrono::seconds>(queue.longest_wait(contest::submission_category))) +
            ".",
        "/jury/workers");
    for (const queue::WorkerReport& worker : queue.workers) {
        const queue::WorkerStatus& it = worker.status;
        add("worker-lost", !worker.present && !it.leaving ? 1 : 0,
            "The worker " + it.name + " has fallen silent.", "/jury/workers");
        add("worker-trouble", worker.present && !it.trouble.empty() ? 1 : 0,
            it.name + " takes no jobs: " + it.trouble, "/jury/workers");
    }
    for (const std::string& difference : differences_between(queue)) {
        add("workers-differ", 1, difference, "/jury/workers");
    }
    if (const auto outage = call.server.broker != nullptr ? call.server.broker->outage() : std::nullopt) {
        add("broker", 1, "No jobs reach the workers, because " + outage->cause + ".", "/jury/workers");
    }
    contest::Store& store = call.services.contest.store();
    if (const std::string trouble = store.trouble(); !trouble.empty()) {
        add("database", 1,
            "Nothing can be stored: " + trouble + ". Stop the server, read its log, and serve a backup.",
            "/jury");
    } else {
        const Bytes room = free_space(store.directory());
        add("disk", room < mebibytes(256) ? 1 : 0,
            "The data directory's disk has only " + to_text(room) + " free." +
                (room < contest::room_for_verdicts ? " Submissions are refused until you free some." : ""),
            "/jury");
    }
    return items;
}

// The jury's pages must open even if the package cannot be unpacked, as on a full disk.
std::optional<std::string> why_no_statement(const RequestContext& call,
                                            const contest::ContestProblem& problem) {
    const bool is_in_use = call.read([&](const contest::View& view) {
        const contest::ContestProblem* present = view.state.problems.find(problem.id);
        return present != nullptr && present->package.hash == problem.package.hash;
    });
    if (!is_in_use) {
        return std::nullopt;
    }
    try {
        const Document statement = handout_of(call.services, problem)->statement;
        return statement.html.empty() && statement.pdf.empty() ? std::optional(statement.failure)
                                                               : std::nullopt;
    } catch (const std::exception& error) {
        return error.what();
    }
}

}  // namespace

Json preflight_json(const RequestContext& call, const contest::ContestProblem& problem) {
    const contest::PreflightCheck check{.subject = problem.revision()};
    const std::optional<contest::CheckResult> prepared =
        check_result_for(call, contest::PreparationCheck{.subject = problem.revision()});
    const std::optional<contest::CheckResult> verified =
        prepared && !prepared->ok ? prepared : check_result_for(call, check);
    if (!verified) {
        const bool is_running = call.services.judging.has(check);
        const auto preparation =
            prepared ? queue::read_stored<queue::Preparation>(prepared->report) : queue::Preparation();
        Json losses = Json::array();
        for (const queue::PackageFinding& finding : preparation.findings) {
            losses.push_back(queue::encode(finding));
        }
        return {{"state", is_running ? "running" : "unchecked"},
                {"message", is_running ? "Its solutions are being checked."
                                       : "Run the preflight to check its solutions."},
                {"findings", losses}};
    }
    auto verification = queue::read_stored<queue::PackageVerification>(verified->report);
    if (const std::optional<std::string> cause = why_no_statement(call, problem)) {
        verification.findings.push_back({.message = "teams see no statement: " + *cause});
    }
    Json findings = Json::array();
    for (const queue::PackageFinding& finding : verification.findings) {
        findings.push_back(queue::encode(finding));
    }
    if (!verified->ok) {
        const std::string failure = queue::read_stored<queue::CheckOutcome>(verified->report).message;
        return {{"state", "failed"},
                {"message", failure.empty() ? "The package has errors." : failure},
                {"findings", findings}};
    }
    return {{"state", findings.empty() ? "ok" : "warning"},
            {"message", fmt::format("Checked with {}{}.", counted(verification.solutions, "solution"),
                                    findings.empty() ? "" : "; " + counted(findings.size(), "warning"))},
            {"findings", findings}};
}

Json workers_json(const queue::QueueReport& queue) {
    Json workers = Json::array();
    for (const queue::WorkerReport& worker : queue.workers) {
        const queue::WorkerStatus& it = worker.status;
        const char* state = it.attempts.empty() ? "idle" : "busy";
        state = it.trouble.empty() ? state : "failing";
        state = worker.present ? state : "silent";
        workers.push_back({{"name", it.name},
                           {"state", it.leaving ? "left" : state},
                           {"trouble", it.trouble},
                           {"slots", it.slots},
                           {"running", worker.present ? it.attempts.size() : 0},
                           {"jobs_done", worker.jobs_done},
                           {"isolation", it.isolation},
                           {"probe_seconds", Seconds(it.probe_time).count()},
                           {"toolchains", it.toolchains},
                           {"heard", time_text(worker.heard)}});
    }
    return workers;
}

Json status_json(const RequestContext& call) {
    const queue::QueueReport queue = call.server.judging.dispatcher.report();
    const Json checks = readiness(call, queue);
    return {{"ready",
             std::ranges::all_of(
                 checks, [](const Json& it) { return it["state"] == "ok" || it["state"] == "warning"; })},
            {"checks", checks},
            {"attention", attention(call, queue)},
            {"queue",
             {{"waiting", queue.waiting},
              {"running", queue.running},
              {"longest_wait_seconds", Seconds(queue.longest_wait(contest::submission_category)).count()}}},
            {"workers", workers_json(queue)}};
}

}  // namespace judge::web
