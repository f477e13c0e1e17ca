#pragma once

#include "judge/contest/state/transaction.hpp"

// The accounts that stand for a site's users. The site knows their passwords, and the contest their roles.
namespace judge::contest {

struct Member {
    std::string user_id{};
    std::string username{};
    std::string name{};
};

// With their account's role, or else as the team of one that they would have.
Viewer viewer_for(const ContestState& state, const Member& member);
// Gives such a viewer the account and the team that they lack. One who comes after the end is not ranked.
void join(Transaction& transaction);

struct MemberRequest {
    std::vector<Member> members{};
    std::string type = "team";
    std::string team_name{};  // of a new or a known team; empty for a team of one each
};

// Also changes the role or the team of someone who is there, unless they have submitted.
void add_members(Transaction& transaction, const MemberRequest& request);
// Their team stays if it has done anything.
void remove_member(Transaction& transaction, const std::string& user_id);
// `members` are all who are in the contest's groups.
void follow_groups(Transaction& transaction, const std::vector<Member>& members);

}  // namespace judge::contest
