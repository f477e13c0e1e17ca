#include <fmt/format.h>

#include <algorithm>

#include "judge/web/api/server_replies.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

class Exposition {
public:
    void describe(std::string_view name, std::string_view type, std::string_view help) {
        text += fmt::format("# HELP judge_{0} {1}\n# TYPE judge_{0} {2}\n", name, help, type);
    }

    void add(std::string_view name, std::string_view help, std::uint64_t value) {
        describe(name, name.ends_with("_total") ? "counter" : "gauge", help);
        text += fmt::format("judge_{} {}\n", name, value);
    }

    void add(std::string_view name, std::string_view help, const queue::Histogram& histogram) {
        describe(name, "histogram", help);
        for (std::size_t bound = 0; bound < histogram.within.size(); ++bound) {
            text += fmt::format("judge_{}_bucket{{le=\"{}\"}} {}\n", name,
                                queue::Histogram::bounds_seconds.at(bound), histogram.within.at(bound));
        }
        text += fmt::format("judge_{0}_bucket{{le=\"+Inf\"}} {1}\njudge_{0}_sum {2}\njudge_{0}_count {1}\n",
                            name, histogram.count, histogram.sum.count());
    }

    std::string text;
};

}  // namespace

Response metrics(const RequestFields& call) {
    queue::QueueReport report = call.server.judging.dispatcher.report();
    queue::QueueCounters& counters = report.counters;
    const queue::CategoryCounters& submissions = counters.categories[contest::submission_category];
    const HttpCounters& http = call.server.counters;
    Exposition out;
    out.describe("queue_depth", "gauge", "Jobs that wait for a worker.");
    // The usual ones are listed even while none waits.
    std::vector<std::string> categories{contest::submission_category,     contest::sample_run_category,
                                        contest::rejudge_category,        contest::PreparationCheck::category,
                                        contest::LanguageCheck::category, contest::PreflightCheck::category};
    for (const auto& [category, count] : report.waiting) {
        if (std::ranges::count(categories, category) == 0) {
            categories.push_back(category);
        }
    }
    for (const std::string& category : categories) {
        out.text += fmt::format("judge_queue_depth{{kind=\"{}\"}} {}\n", category, report.waiting[category]);
    }
    out.add("queue_oldest_seconds", "How long the oldest queued submission has waited.",
            static_cast<std::uint64_t>(report.longest_wait(contest::submission_category) /
                                       std::chrono::seconds(1)));
    out.add("jobs_running", "Jobs that are with a worker.", report.running);
    out.add(
        "workers", "Workers that are heard from.",
        static_cast<std::uint64_t>(std::ranges::count(report.workers, true, &queue::WorkerReport::present)));
    out.add("queue_wait_seconds", "From queueing a submission until it is offered to a worker.",
            submissions.waiting_time);
    out.add("verdict_latency_seconds", "From queueing a submission until its verdict is stored.",
            submissions.latency);
    out.add("results_total", "Results that were stored.", counters.results);
    out.add("failed_attempts_total", "Attempts that failed, or whose worker fell silent.",
            counters.failed_attempts);
    out.add("judge_errors_total", "Submissions that became JE.",
            submissions.given_up + counters.categories[contest::rejudge_category].given_up);
    out.add("fenced_results_total", "Late or repeated results, which changed nothing.",
            counters.fenced_results);
    out.add("http_connections", "Open connections.", http.connections);
    out.add("http_streams", "Open live pages, event feeds and downloads.", http.streams);
    out.add("http_responses_total", "Responses of any status.", http.responses);
    out.add("http_refusals_total", "Responses with a 4xx status.", http.refusals);
    out.add("http_errors_total", "Responses with a 5xx status.", http.errors);
    return reply(std::move(out.text), "text/plain; version=0.0.4; charset=utf-8");
}

}  // namespace judge::web
