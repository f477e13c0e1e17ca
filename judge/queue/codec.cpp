#include "judge/queue/codec.hpp"

#include <nlohmann/json.hpp>

#include "judge/base/codecs/crypto.hpp"

namespace judge::queue {

// These are not in an unnamed namespace, so that they overload those of the header.
// NOLINTBEGIN(misc-use-anonymous-namespace)

static Json encode(const PackageRef& package) {
    return {{"problem_id", package.problem_id},
            {"hash", package.hash},
            {"time_limit_ms", package.time_limit ? Json(package.time_limit->count()) : Json()}};
}

static void decode(const Json& json, PackageRef& package) {
    package = {.problem_id = json.at("problem_id"), .hash = json.at("hash")};
    if (const Json& limit = json.at("time_limit_ms"); !limit.is_null()) {
        package.time_limit = Millis(limit.get<std::int64_t>());
    }
}

static Json encode(const SourceRef& source) {
    return {{"hash", source.hash}, {"language", source.language}, {"entry_point", source.entry_point}};
}

static void decode(const Json& json, SourceRef& source) {
    source = {
        .hash = json.at("hash"), .language = json.at("language"), .entry_point = json.at("entry_point")};
}

static Json encode(const Grade& job) {
    return {{"package", encode(job.package)}, {"source", encode(job.source)}};
}

static void decode(const Json& json, Grade& job) {
    decode(json.at("package"), job.package);
    decode(json.at("source"), job.source);
}

static Json encode(const RunOnSamples& job) {
    return {{"package", encode(job.package)}, {"source", encode(job.source)}};
}

static void decode(const Json& json, RunOnSamples& job) {
    decode(json.at("package"), job.package);
    decode(json.at("source"), job.source);
}

static Json encode(const RunOnInput& job) {
    return {{"package", encode(job.package)}, {"source", encode(job.source)}, {"input_hash", job.input_hash}};
}

static void decode(const Json& json, RunOnInput& job) {
    decode(json.at("package"), job.package);
    decode(json.at("source"), job.source);
    job.input_hash = json.at("input_hash");
}

static Json encode(const InputRun& run) {
    return {{"report", encode(run.report)},          {"stdout", run.output},
            {"stdout_bytes", run.output_size.count}, {"stderr", run.errors},
            {"cpu_seconds", run.cpu_time.count()},   {"memory_bytes", run.memory.count}};
}

static void decode(const Json& json, InputRun& run) {
    run = {.output = json.at("stdout"),
           .output_size = {json.at("stdout_bytes").get<std::uint64_t>()},
           .errors = json.at("stderr"),
           .cpu_time = Seconds(json.at("cpu_seconds").get<double>()),
           .memory = {json.at("memory_bytes").get<std::uint64_t>()}};
    decode(json.at("report"), run.report);
}

static Json encode(const FetchTest& job) {
    return {{"package", encode(job.package)},
            {"ordinal", job.ordinal},
            {"source", job.source ? encode(*job.source) : Json()}};
}

static void decode(const Json& json, FetchTest& job) {
    decode(json.at("package"), job.package);
    job.ordinal = json.at("ordinal");
    if (!json.at("source").is_null()) {
        decode(json.at("source"), job.source.emplace());
    }
}

static Json encode(const ReportOnClass& job) {
    Json members = Json::array();
    for (const ClassMember& it : job.members) {
        members.push_back({it.id, it.name, it.source ? encode(*it.source) : Json(), it.is_late});
    }
    return {{"package", encode(job.package)}, {"members", members}};
}

static void decode(const Json& json, ReportOnClass& job) {
    decode(json.at("package"), job.package);
    for (const Json& it : json.at("members")) {
        job.members.push_back({.id = it.at(0), .name = it.at(1), .is_late = it.at(3)});
        if (!it.at(2).is_null()) {
            decode(it.at(2), job.members.back().source.emplace());
        }
    }
}

Json encode(const ClassReportFile& file) {
    return {{"hash", file.hash}};
}

void decode(const Json& json, ClassReportFile& file) {
    file = {.hash = json.at("hash")};
}

static Json encode(const TestFiles& files) {
    return {{"input", files.input},
            {"answer", files.answer},
            {"output", files.output},
            {"verdict", files.verdict ? code_of(*files.verdict) : ""}};
}

static void decode(const Json& json, TestFiles& files) {
    files = {.input = json.at("input"),
             .answer = json.at("answer"),
             .output = json.at("output"),
             .verdict = verdict_with_code(json.at("verdict").get<std::string>())};
}

static Json encode(const Prepare& job) {
    return encode(job.package);
}

static void decode(const Json& json, Prepare& job) {
    decode(json, job.package);
}

static Json encode(const PrintBooklet& job) {
    Json problems = Json::array();
    for (const BookletProblem& problem : job.problems) {
        problems.push_back(
            {{"label", problem.label}, {"name", problem.name}, {"package", encode(problem.package)}});
    }
    return {{"title", job.title}, {"problems", problems}, {"offset", job.offset}};
}

static void decode(const Json& json, PrintBooklet& job) {
    job = {.title = json.at("title"), .offset = json.at("offset")};
    for (const Json& problem : json.at("problems")) {
        job.problems.push_back({.label = problem.at("label"), .name = problem.at("name")});
        decode(problem.at("package"), job.problems.back().package);
    }
}

std::string PrintBooklet::identity() const {
    return encode(PrintBooklet{.title = title, .problems = problems})
        .dump(-1, ' ', false, Json::error_handler_t::replace);
}

static Json encode(const BookletPart& part) {
    return {{"bytes", to_base64(part.bytes)}, {"size", part.size}, {"hash", part.hash}};
}

static void decode(const Json& json, BookletPart& part) {
    part = {.bytes = from_base64(json.at("bytes").get<std::string>()).value_or(""),
            .size = json.at("size"),
            .hash = json.at("hash")};
}

static Json encode(const std::map<std::string, PreparedPicture>& pictures) {
    Json json = Json::object();
    for (const auto& [name, picture] : pictures) {
        json[name] = {{"png", to_base64(picture.png)}, {"width", picture.width_pixels}};
    }
    return json;
}

static void decode(const Json& json, std::map<std::string, PreparedPicture>& pictures) {
    for (const auto& [name, picture] : json.items()) {
        pictures[name] = {.png = from_base64(picture.at("png").get<std::string>()).value_or(""),
                          .width_pixels = picture.at("width")};
    }
}

static Json encode(const Verify& job) {
    return encode(job.package);
}

static void decode(const Json& json, Verify& job) {
    decode(json, job.package);
}

static Json encode(const ProbeLanguage& job) {
    return {{"language", job.language}};
}

static void decode(const Json& json, ProbeLanguage& job) {
    job.language = json.at("language");
}

// NOLINTEND(misc-use-anonymous-namespace)

Json encode(const Preparation& preparation) {
    Json json{{"ok", true},
              {"time_limit_seconds", preparation.time_limit ? Json(preparation.time_limit->count()) : Json()},
              {"samples", Json::array()},
              {"interactions", preparation.interactions}};
    for (const PreparedSample& sample : preparation.samples) {
        json["samples"].push_back({{"name", sample.name},
                                   {"input", sample.input},
                                   {"answer", sample.answer},
                                   {"cut", sample.is_cut}});
    }
    json["statement_pictures"] = encode(preparation.statement.pictures);
    json["editorial_pictures"] = encode(preparation.editorial.pictures);
    json["findings"] = encode(PackageVerification{.findings = preparation.findings})["findings"];
    return json;
}

void decode(const Json& json, Preparation& preparation) {
    preparation = {.interactions = json.value("interactions", std::vector<std::string>()),
                   .statement = {.markdown = json.value("statement", "")},
                   .editorial = {.markdown = json.value("editorial", "")}};
    decode(json.value("statement_pictures", Json::object()), preparation.statement.pictures);
    decode(json.value("editorial_pictures", Json::object()), preparation.editorial.pictures);
    PackageVerification listed;
    decode({{"ok", true}, {"findings", json.value("findings", Json::array())}}, listed);
    preparation.findings = std::move(listed.findings);
    if (const Json limit = json.value("time_limit_seconds", Json()); limit.is_number()) {
        preparation.time_limit = Seconds(limit.get<double>());
    }
    for (const Json& sample : json.value("samples", Json::array())) {
        preparation.samples.push_back({.name = sample.at("name"),
                                       .input = sample.at("input"),
                                       .answer = sample.at("answer"),
                                       .is_cut = sample.value("cut", false)});
    }
}

Json encode(const PackageFinding& finding) {
    return {{"severity", finding.is_error ? "error" : "warning"},
            {"message", finding.message},
            {"hint", finding.hint}};
}

Json encode(const PackageVerification& verification) {
    Json json{{"ok", verification.ok}, {"solutions", verification.solutions}, {"findings", Json::array()}};
    for (const PackageFinding& finding : verification.findings) {
        json["findings"].push_back(encode(finding));
    }
    return json;
}

void decode(const Json& json, PackageVerification& verification) {
    verification = {.ok = json.at("ok"), .solutions = json.value("solutions", std::size_t{0})};
    for (const Json& finding : json.value("findings", Json::array())) {
        verification.findings.push_back({.is_error = finding.at("severity") == "error",
                                         .message = finding.at("message"),
                                         .hint = finding.at("hint")});
    }
}

Json encode(const CheckOutcome& outcome) {
    return {{"ok", outcome.ok}, {"message", outcome.message}};
}

void decode(const Json& json, CheckOutcome& outcome) {
    outcome = {.ok = json.at("ok"), .message = json.value("message", "")};
}

namespace {

// Calls `use` with an empty job of the kind that a message names.
template <typename... Kinds, typename Use>
void with_kind(KindList<Kinds...> /*kinds*/, const Json& message, Use use) {
    const std::string name = message.at("kind");
    if (!((name == Kinds::kind && (use(Kinds{}), true)) || ...)) {
        throw std::runtime_error("there is no kind of job called " + name);
    }
}

}  // namespace

Json encode(const Ticket& ticket) {
    return std::visit(
        [&]<typename Kind>(const Kind& job) {
            return Json{{"attempt", ticket.attempt}, {"kind", Kind::kind}, {"job", encode(job)}};
        },
        ticket.job);
}

void decode(const Json& json, Ticket& ticket) {
    ticket.attempt = json.at("attempt");
    with_kind(JobKinds(), json, [&](auto job) {
        decode(json.at("job"), job);
        ticket.job = std::move(job);
    });
}

Json encode(const JobResult& result) {
    Json json{{"attempt", result.attempt},
              {"worker", result.worker},
              {"failure", result.failure},
              {"handed_back", result.handed_back}};
    if (result.outcome) {
        std::visit(
            [&]<typename Kind>(const Done<Kind>& done) {
                json["kind"] = Kind::kind;
                json["report"] = encode(done.report);
            },
            *result.outcome);
    }
    return json;
}

void decode(const Json& json, JobResult& result) {
    result = {.attempt = json.at("attempt"),
              .worker = json.at("worker"),
              .failure = json.at("failure"),
              .handed_back = json.at("handed_back")};
    if (json.contains("report")) {
        with_kind(JobKinds(), json, [&]<typename Kind>(const Kind& /*job*/) {
            Done<Kind> done;
            decode(json.at("report"), done.report);
            result.outcome = std::move(done);
        });
    }
}

Json encode(const WorkerStatus& status) {
    Json languages = Json::array();
    for (const SubmissionLanguage& language : status.languages) {
        languages.push_back({{"id", language.id},
                             {"code", language.code},
                             {"name", language.name},
                             {"extensions", language.extensions},
                             {"toolchain", status.toolchains.at(language.id)}});
    }
    return {{"id", status.id},
            {"name", status.name},
            {"slots", status.slots},
            {"languages", languages},
            {"isolation", status.isolation},
            {"probe_ms", status.probe_time.count()},
            {"attempts", status.attempts},
            {"trouble", status.trouble},
            {"leaving", status.leaving}};
}

void decode(const Json& json, WorkerStatus& status) {
    status = {.id = json.at("id"),
              .name = json.at("name"),
              .slots = json.at("slots"),
              .isolation = json.at("isolation"),
              .probe_time = Millis(json.at("probe_ms").get<std::int64_t>()),
              .attempts = json.at("attempts"),
              .trouble = json.at("trouble"),
              .leaving = json.at("leaving")};
    for (const Json& language : json.at("languages")) {
        status.languages.push_back({.id = language.at("id"),
                                    .code = language.at("code"),
                                    .name = language.at("name"),
                                    .extensions = language.at("extensions")});
        status.toolchains[status.languages.back().id] = language.at("toolchain");
    }
}

}  // namespace judge::queue
