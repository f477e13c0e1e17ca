#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/package_versions.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/handlers/status.hpp"

namespace judge::web {
namespace {

contest::PackageRequest uploaded_package(const RequestContext& call, const std::string& id) {
    contest::require_identifier(id, "a problem's id");
    return {.problem_id = id,
            .label = call.text("label"),
            .package = call.server.packages.add_archive(id, call.upload())};
}

// What teams would notice, or the jury miss.
std::vector<std::string> changes_of_package(const contest::ContestState& state,
                                            const contest::ContestProblem& present,
                                            const contest::ContestProblem& other) {
    std::vector<std::string> changes;
    const auto compare = [&](const char* what, const auto& describe) {
        if (describe(present) != describe(other)) {
            changes.push_back(
                fmt::format("{} would change from {} to {}.", what, describe(present), describe(other)));
        }
    };
    compare("The name", [](const auto& it) { return "“" + it.title() + "”"; });
    compare("The number of tests", [](const auto& it) { return it.package.tests; });
    compare("The time limit", [&](const auto& it) {
        const std::optional<Millis> limit = contest::time_limit_of(state, it);
        return limit ? to_text(Seconds(*limit)) : "one that is still to be measured";
    });
    compare("The memory limit", [](const auto& it) { return to_text(it.package.memory_limit); });
    compare("The full score", [](const auto& it) {
        return it.package.max_score ? fmt::format("{}", *it.package.max_score) : "none";
    });
    if (present.package.forbids_lookup_tables && !other.package.forbids_lookup_tables) {
        changes.emplace_back(
            "It lacks the rule against lookup tables, so a table of the answers would be accepted.");
    }
    return changes;
}

Json version_json(const RequestContext& call, const contest::PackageVersion& version) {
    Json json{{"hash", version.problem.package.hash},
              {"state", version.is_candidate ? "candidate" : "earlier"},
              {"username", version.username},
              {"time", time_text(version.time)},
              {"check", nullptr}};
    const auto [problem, check] = call.read([&](const contest::View& view) {
        const contest::ContestProblem changed = contest::problem_with(view.state, version);
        const contest::ContestProblem* present = view.state.problems.find(changed.id);
        json["changes"] = present != nullptr ? changes_of_package(view.state, *present, changed)
                                             : std::vector<std::string>();
        return std::pair(changed, contest::check_of(view.state, changed));
    });
    json["name"] = problem.title();
    if (version.is_candidate) {
        json["check"] = check == contest::PackageCheck::running
                            ? Json{{"state", "running"},
                                   {"message", "Its tests and solutions are being checked."},
                                   {"findings", Json::array()}}
                            : preflight_json(call, problem);
        json["check"]["usable"] = check != contest::PackageCheck::unusable;
    }
    return json;
}

Json proposed(const RequestContext& call, const contest::PackageRequest& request,
              const std::function<void(const contest::View&)>& require) {
    call.write([&](contest::Transaction& transaction) {
        require(transaction);
        contest::propose_package(transaction, request);
    });
    return versions_json(call, request.problem_id);
}

}  // namespace

Json versions_json(const RequestContext& call, const std::string& problem_id) {
    Json list = Json::array();
    for (const contest::PackageVersion& version :
         call.read([&](const contest::View& view) { return contest::versions_of(view.state, problem_id); })) {
        list.push_back(version_json(call, version));
    }
    return list;
}

Json handlers::put_package(const RequestContext& call) {
    const contest::PackageRequest request = uploaded_package(call, call.path("id"));
    call.write([&](contest::Transaction& transaction) { contest::put_package(transaction, request); });
    return single_object(call, contest::Topic::problems, request.problem_id);
}

Json handlers::propose_problem(const RequestContext& call) {
    const std::string id = call.required("id");
    const auto require_new = [&](const contest::View& view) {
        if (const contest::ContestProblem* taken = view.state.problems.find(id)) {
            throw RequestError(ErrorKind::conflict,
                               fmt::format("problem {} has the id {} already", taken->heading(), id),
                               "Choose another id, or use “Replace the package” on that problem.");
        }
        if (const auto versions = contest::versions_of(view.state, id);
            !versions.empty() && versions.front().is_candidate) {
            throw RequestError(ErrorKind::conflict,
                               fmt::format("a package that {} uploaded has the id {} already",
                                           versions.front().username, id),
                               "Choose another id, or discard that upload first.");
        }
    };
    call.read(require_new);
    return proposed(call, uploaded_package(call, id), require_new);
}

Json handlers::propose_package(const RequestContext& call) {
    return proposed(call, uploaded_package(call, call.path("id")), [&](const contest::View& view) {
        require_fresh(call, package_facts(view, call.path("id")));
    });
}

Json handlers::list_versions(const RequestContext& call) {
    Json list = versions_json(call, call.path("id"));
    if (list.empty()) {
        call.read([&](const contest::View& view) { view.problem(call.path("id")); });
    }
    return list;
}

Json handlers::use_version(const RequestContext& call) {
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, package_facts(transaction, call.path("id")));
        contest::use_version(transaction, call.path("id"), call.path("hash"), call.flag("force"));
    });
    return single_object(call, contest::Topic::problems, call.path("id"));
}

Json handlers::discard_candidate(const RequestContext& call) {
    call.write([&](contest::Transaction& transaction) {
        contest::discard_candidate(transaction, call.path("id"), call.path("hash"));
    });
    return Json::object();
}

Json handlers::relabel_problem(const RequestContext& call) {
    call.allow_only({"label"});
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, label_facts(transaction.problem(call.path("id"))));
        contest::relabel_problem(transaction, call.path("id"), call.required("label"));
    });
    return single_object(call, contest::Topic::problems, call.path("id"));
}

Json handlers::remove_problem(const RequestContext& call) {
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, package_facts(transaction, call.path("id")));
        contest::remove_problem(transaction, call.path("id"));
    });
    return Json::object();
}

}  // namespace judge::web
