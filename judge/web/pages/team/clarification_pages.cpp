#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/contest/rules/submitting.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

// What the viewer sees of one, oldest first.
using MessageThread = std::vector<const contest::Clarification*>;

bool is_question(const contest::Clarification* message) {
    return !message->from_team_id.empty();
}

// The latest first, and for the jury those that wait for an answer before all others.
std::vector<MessageThread> message_threads(const contest::View& view) {
    std::map<contest::Number, std::size_t> places;
    std::vector<MessageThread> threads;
    for (const contest::Clarification& message : view.state.clarifications.all()) {
        if (!view.sees(message)) {
            continue;
        }
        const std::size_t place =
            places.contains(message.reply_to) ? places[message.reply_to] : threads.size();
        places[message.id] = place;
        threads.resize(std::max(threads.size(), place + 1));
        threads[place].push_back(&message);
    }
    std::ranges::sort(threads, std::greater(), [&](const MessageThread& thread) {
        return std::pair(view.viewer.is_jury() && is_question(thread.back()), thread.back()->id);
    });
    return threads;
}

std::string recipients_of(const contest::ContestState& state, const contest::Clarification& message) {
    std::vector<std::string> names;
    for (const std::string& id : message.to_team_ids) {
        const contest::Team* team = state.teams.find(id);
        names.push_back(team != nullptr ? team->name : id);
    }
    for (const std::string& id : message.to_group_ids) {
        names.push_back(state.groups.at(id).name);
    }
    return message.is_broadcast() ? "everyone" : fmt::format("{}", fmt::join(names, ", "));
}

Json message_part(const contest::View& view, const contest::Clarification& message) {
    const contest::Team* asker = view.state.teams.find(message.from_team_id);
    const contest::Clarification* question = view.state.clarifications.find(message.reply_to);
    const bool is_jury = view.viewer.is_jury();
    const std::string jury =
        is_jury && !message.author.empty() ? "The jury (" + message.author + ")" : "The jury";
    const std::string team = asker != nullptr ? asker->name : message.from_team_id;
    return {{"from", is_question(&message) ? team : jury},
            {"to", recipients_of(view.state, message)},
            {"is_question", is_question(&message)},
            {"moment", moment_part(message.time)},
            {"quote", is_jury || question == nullptr || !view.sees(*question) ? message.quote : ""},
            {"text", message.text}};
}

// It answers the thread's last question, or follows up what the jury began.
Json reply_part(const contest::View& view, const MessageThread& thread) {
    const auto question = std::ranges::find_if(thread.rbegin(), thread.rend(), is_question);
    const bool has_question = question != thread.rend();
    const contest::Clarification& target = has_question ? **question : *thread.front();
    const bool is_to_groups = !target.to_group_ids.empty() && target.to_team_ids.empty();
    const std::string ids =
        has_question
            ? target.from_team_id
            : fmt::format("{}", fmt::join(is_to_groups ? target.to_group_ids : target.to_team_ids, ","));
    return {{"reply_to", target.id},
            {"question", has_question ? contest::wording_to_publish(view.state, target) : ""},
            {"private_field", is_to_groups ? "to_group_ids" : "to_team_ids"},
            {"private_ids", ids},
            {"private_name", has_question || target.to_team_ids.size() == 1 ? "this team" : "the same teams"},
            {"seen", seen_part(thread_facts(view, *thread.back()))}};
}

Json thread_part(const contest::View& view, const MessageThread& thread) {
    const contest::ContestProblem* problem = view.state.problems.find(thread.back()->problem_id);
    Json messages = Json::array();
    for (const contest::Clarification* message : thread) {
        messages.push_back(message_part(view, *message));
    }
    return {
        {"id", thread.front()->id},
        {"subject", problem != nullptr ? problem->heading() : "General"},
        {"is_open", is_question(thread.back())},
        {"messages", messages},
        {"reply", view.viewer.is_jury() && !view.phases.end_of_updates ? reply_part(view, thread) : Json()}};
}

// To be suggested as the jury types. A longer list would weigh on every update of the page.
Json recipient_choices(const contest::View& view) {
    constexpr std::size_t most_suggested = 1000;
    Json choices = Json::array();
    if (view.viewer.is_jury() && view.state.teams.all().size() <= most_suggested) {
        for (const contest::Team& team : view.state.teams.all()) {
            choices.push_back(team.name);
        }
    }
    return choices;
}

}  // namespace

Response clarifications_page(const RequestContext& call) {
    return page_reply(
        call, "team/clarifications", "Clarifications", call.read([&](const contest::View& view) {
            const std::vector<MessageThread> all = message_threads(view);
            const Pager pager(call, all.size());
            Json threads = Json::array();
            for (std::size_t place = pager.first; place < pager.end; ++place) {
                threads.push_back(thread_part(view, all[place]));
            }
            return Json{
                {"threads", threads},
                {"pager", pager.part({})},
                {"is_closed", view.phases.end_of_updates.has_value()},
                {"recipient", view.viewer.is_jury() ? call.text("to") : ""},
                {"recipients", recipient_choices(view)},
                {"problems", view.phases.started ? problem_choices(view, call.text("problem_id")) : Json()}};
        }));
}

}  // namespace judge::web
