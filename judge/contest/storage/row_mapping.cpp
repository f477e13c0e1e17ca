#include "judge/contest/storage/columns.hpp"

namespace judge::contest {
namespace {

Layout layout_for(Settings& it) {
    return {.table = "settings",
            .columns = {{"id", &it.id},
                        {"name", &it.name},
                        {"formal_name", &it.formal_name},
                        {"start_ms", &it.schedule.start},
                        {"countdown_pause_ms", &it.schedule.countdown_pause},
                        {"duration_ms", &it.schedule.duration},
                        {"freeze_ms", &it.schedule.freeze},
                        {"penalty_ms", &it.penalty},
                        {"scored", &it.scored},
                        {"best_per_group", &it.best_per_group},
                        {"practice", &it.practice},
                        {"languages", &it.languages},
                        {"submissions_per_minute", &it.submissions_per_minute},
                        {"connections", &it.connections},
                        {"idle_limit_ms", &it.idle_limit},
                        {"worker_silence_ms", &it.worker_silence},
                        {"thaw_ms", &it.thaw},
                        {"finalized_ms", &it.finalized},
                        {"paused", &it.paused},
                        {"main_group_id", &it.main_group_id},
                        {"gold_medals", &it.awards.gold},
                        {"silver_medals", &it.awards.silver},
                        {"bronze_medals", &it.awards.bronze},
                        {"awarded_ranks", &it.awards.ranks},
                        {"group_winners", &it.awards.group_winners},
                        {"honorable_mention", &it.awards.honorable_mention},
                        {"printed_pages", &it.printed_pages},
                        {"visibility", &it.visibility},
                        {"private_results", &it.private_results},
                        {"upsolving", &it.upsolving},
                        {"personal_duration_ms", &it.personal_duration}}};
}

Layout layout_for(Language& it) {
    return {
        .table = "languages",
        .columns = {{"id", &it.id}, {"code", &it.code}, {"name", &it.name}, {"extensions", &it.extensions}}};
}

Layout layout_for(ContestProblem& it) {
    return {.table = "problems",
            .columns = {{"id", &it.id},
                        {"label", &it.label},
                        {"ordinal", &it.ordinal},
                        {"name", &it.name},
                        {"time_limit_ms", &it.time_limit},
                        {"rgb", &it.rgb},
                        {"color", &it.color},
                        {"package_hash", &it.package.hash},
                        {"package_name", &it.package.name},
                        {"package_time_limit_ms", &it.package.time_limit},
                        {"memory_limit_bytes", &it.package.memory_limit},
                        {"output_limit_bytes", &it.package.output_limit},
                        {"code_limit_bytes", &it.package.code_limit},
                        {"tests", &it.package.tests},
                        {"scoring", &it.package.scoring},
                        {"max_score", &it.package.max_score},
                        {"submit_answer", &it.package.submit_answer},
                        {"languages", &it.package.languages},
                        {"forbids_lookup_tables", &it.package.forbids_lookup_tables},
                        {"opens_ms", &it.terms.opens},
                        {"deadline_ms", &it.terms.deadline},
                        {"late_until_ms", &it.terms.late_until},
                        {"late_factor", &it.terms.late_factor},
                        {"attempts", &it.terms.attempts}}};
}

Layout layout_for(PackageVersion& it) {
    Layout layout{.table = "package_versions",
                  .columns = {{"id", &it.id},
                              {"username", &it.username},
                              {"time_ms", &it.time},
                              {"is_candidate", &it.is_candidate},
                              {"was_used", &it.was_used},
                              {"problem_id", &it.problem.id}}};
    const std::vector<Column> of_problem = layout_for(it.problem).columns;
    layout.columns.insert(layout.columns.end(), of_problem.begin() + 1, of_problem.end());
    return layout;
}

Layout layout_for(Group& it) {
    return {.table = "groups", .columns = {{"id", &it.id}, {"name", &it.name}, {"icpc_id", &it.icpc_id}}};
}

Layout layout_for(Organization& it) {
    return {.table = "organizations",
            .columns = {{"id", &it.id},
                        {"name", &it.name},
                        {"formal_name", &it.formal_name},
                        {"country", &it.country},
                        {"icpc_id", &it.icpc_id}}};
}

Layout layout_for(Team& it) {
    return {.table = "teams",
            .columns = {{"id", &it.id},
                        {"label", &it.label},
                        {"name", &it.name},
                        {"icpc_id", &it.icpc_id},
                        {"organization_id", &it.organization_id},
                        {"group_ids", &it.group_ids},
                        {"hidden", &it.hidden},
                        {"disqualified", &it.disqualified},
                        {"registered_name", &it.registered_name},
                        {"location", &it.location}}};
}

Layout layout_for(Account& it) {
    return {.table = "accounts",
            .columns = {{"id", &it.id},
                        {"username", &it.username},
                        {"name", &it.name},
                        {"type", &it.type},
                        {"team_id", &it.team_id},
                        {"password_hash", &it.password_hash},
                        {"user_id", &it.user_id},
                        {"is_from_group", &it.is_from_group}}};
}

Layout layout_for(Participation& it) {
    return {.table = "participations",
            .columns = {{"id", &it.id},
                        {"kind", &it.kind},
                        {"start_ms", &it.start},
                        {"extra_time_ms", &it.extra_time},
                        {"extensions_ms", &it.extensions_ms}}};
}

Layout layout_for(Session& it) {
    return {.table = "sessions",
            .columns = {{"id", &it.id}, {"account_id", &it.account_id}, {"expires_ms", &it.expires}}};
}

Layout layout_for(Submission& it) {
    return {.table = "submissions",
            .columns = {{"id", &it.id},
                        {"team_id", &it.team_id},
                        {"problem_id", &it.problem_id},
                        {"language", &it.language},
                        {"entry_point", &it.entry_point},
                        {"source_hash", &it.source_hash},
                        {"time_ms", &it.time},
                        {"ruling", &it.judgement},
                        {"kind", &it.kind}}};
}

Layout layout_for(Judgement& it) {
    return {.table = "rulings",
            .columns = {{"id", &it.id},
                        {"submission", &it.submission},
                        {"rejudge", &it.rejudge},
                        {"overridden_by", &it.overridden_by},
                        {"verdict", &it.verdict},
                        {"score", &it.score},
                        {"group_scores", &it.group_scores},
                        {"flags", &it.flags},
                        {"edition", &it.revision},
                        {"longest_run_ms", &it.longest_run},
                        {"started_ms", &it.started},
                        {"ended_ms", &it.ended},
                        {"applied", &it.applied},
                        {"reviewed", &it.reviewed}}};
}

Layout layout_for(Clarification& it) {
    return {.table = "clarifications",
            .columns = {{"id", &it.id},
                        {"from_team_id", &it.from_team_id},
                        {"to_team_ids", &it.to_team_ids},
                        {"to_group_ids", &it.to_group_ids},
                        {"reply_to", &it.reply_to},
                        {"problem_id", &it.problem_id},
                        {"text", &it.text},
                        {"author", &it.author},
                        {"quote", &it.quote},
                        {"time_ms", &it.time}}};
}

Layout layout_for(Rejudge& it) {
    return {.table = "rejudges",
            .columns = {{"id", &it.id},
                        {"reason", &it.reason},
                        {"started_by", &it.started_by},
                        {"time_ms", &it.time},
                        {"submissions", &it.submissions},
                        {"skipped_unjudged", &it.skipped_unjudged},
                        {"skipped_overridden", &it.skipped_overridden},
                        {"skipped_in_rejudge", &it.skipped_in_rejudge},
                        {"state", &it.state}}};
}

Layout layout_for(BalloonDelivery& it) {
    return {.table = "balloons", .columns = {{"id", &it.id}, {"state", &it.state}, {"runner", &it.runner}}};
}

Layout layout_for(Printout& it) {
    return {.table = "printouts",
            .columns = {{"id", &it.id},
                        {"team_id", &it.team_id},
                        {"filename", &it.filename},
                        {"text_hash", &it.text_hash},
                        {"pages", &it.pages},
                        {"time_ms", &it.time},
                        {"state", &it.state},
                        {"handled_by", &it.handled_by}}};
}

Layout layout_for(AuditEntry& it) {
    return {.table = "audit",
            .columns = {{"id", &it.id},
                        {"time_ms", &it.time},
                        {"username", &it.username},
                        {"action", &it.action},
                        {"detail", &it.detail}}};
}

Layout layout_for(FeedEvent& it) {
    return {.table = "changes",
            .columns = {
                {"id", &it.id}, {"topic", &it.topic}, {"subject", &it.subject}, {"audience", &it.audience}}};
}

Layout layout_for(CheckResult& it) {
    return {.table = "findings",
            .columns = {{"id", &it.id},
                        {"ok", &it.ok},
                        {"time_limit_ms", &it.time_limit},
                        {"report", &it.report},
                        {"time_ms", &it.time}}};
}

Layout layout_for(Seed& it) {
    return {.table = "seeds", .columns = {{"id", &it.id}, {"digest", &it.digest}}};
}

}  // namespace

Layout layout_of(Record& record) {
    return std::visit([](auto& it) { return layout_for(it); }, record);
}

}  // namespace judge::contest
