#pragma once

#include "judge/contest/accounts/people.hpp"
#include "judge/web/site/site_request.hpp"

// A site's own pages, each with its forms. The rules are the site's.
namespace judge::web::site_pages {

Response home(const SiteRequest& call);
Response contest_list(const SiteRequest& call);
Response archive(const SiteRequest& call);

Response login(const SiteRequest& call);
Response log_in(const SiteRequest& call);
Response log_out(const SiteRequest& call);
Response registration(const SiteRequest& call);
Response register_user(const SiteRequest& call);
Response account(const SiteRequest& call);
Response change_password(const SiteRequest& call);
Response join_group(const SiteRequest& call);

Response managed_contests(const SiteRequest& call);
Response create_contest(const SiteRequest& call);
Response copy_contest(const SiteRequest& call);

Response managed_contest(const SiteRequest& call);
Response archive_contest(const SiteRequest& call);
Response set_owner(const SiteRequest& call);
Response add_problem(const SiteRequest& call);
Response add_contest_group(const SiteRequest& call);
Response remove_contest_group(const SiteRequest& call);
Response add_members(const SiteRequest& call);
Response remove_member(const SiteRequest& call);

Response library(const SiteRequest& call);
Response upload_problem(const SiteRequest& call);
Response edit_problem(const SiteRequest& call);
Response remove_problem(const SiteRequest& call);

Response groups(const SiteRequest& call);
Response create_group(const SiteRequest& call);
Response import_roster(const SiteRequest& call);
Response group(const SiteRequest& call);
Response remove_group(const SiteRequest& call);
Response renew_code(const SiteRequest& call);
Response add_to_group(const SiteRequest& call);
Response remove_from_group(const SiteRequest& call);
Response gradebook(const SiteRequest& call);
Response gradebook_csv(const SiteRequest& call);

Response users(const SiteRequest& call);
Response add_user(const SiteRequest& call);
Response edit_user(const SiteRequest& call);
Response reset_password(const SiteRequest& call);
Response settings(const SiteRequest& call);
Response edit_settings(const SiteRequest& call);

// What several of them share.

// For the part "contests".
Json contest_row(const site::ListedContest& listed, Time now);
// The groups that the user manages, for the part "choice".
Json group_choices(const SiteRequest& call);
// `back` is where the page leads.
Response slips(const SiteRequest& call, const std::vector<contest::Credentials>& accounts,
               const std::string& back, const std::vector<std::string>& notes = {});

}  // namespace judge::web::site_pages
