#include <fmt/format.h>

#include "judge/contest/import/roster.hpp"
#include "judge/site/access.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/site/import/site_seeding.hpp"
#include "judge/site/people/class_list.hpp"
#include "judge/site/people/groups.hpp"
#include "judge/site/people/logins.hpp"
#include "judge/site/people/users.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;
using site::Sql;
using site::User;
using site::UserType;

class People : public testing::Test {
protected:
    // With the cheap hash of a generated password.
    User add(const std::string& username, UserType type) {
        User user;
        club.write([&](const Sql& sql) {
            user =
                site::insert_user(sql, {.username = username, .type = type, .password_hash = password.hash});
        });
        return user;
    }

    site::ImportedClass import_list(const User& teacher, const std::string& csv,
                                    const std::string& group = "7B") {
        return site::import_class_list(club, teacher, contest::read_roster(csv), group);
    }

    static Words usernames(const site::ImportedClass& imported) {
        Words names;
        std::ranges::transform(imported.new_accounts, std::back_inserter(names),
                               &contest::Credentials::username);
        return names;
    }

    bool may_reset(const User& actor, const std::string& username) {
        return club.read([&](const Sql& sql) {
            return site::may_reset_password(sql, actor, site::user_named(sql, username).value_or(User()));
        });
    }

    std::string refusal_of_login(const std::string& username, const std::string& given,
                                 const std::string& address = "school") {
        return refusal_of(
                   [&] { logins.check({.username = username, .password = given, .address = address}); })
            .code;
    }

    Scratch scratch;
    Time now = wall_clock();
    site::Site club{scratch / "data", [this] { return now; }};
    site::Logins logins{club};
    const Password password = generate_password();
    const User tess = add("tess", UserType::teacher);
    const User theo = add("theo", UserType::teacher);
};

TEST_F(People, NamesThatDifferOnlyInCaseOrUnicodeFormAreOneName) {
    for (const auto& [first, second] :
         std::map<std::string, std::string>{{"ada", "ADA"},
                                            {"\u00e9va", "E\u0301VA"},
                                            {"stra\u00dfe", "STRASSE"},
                                            {"\u03bf\u03b4\u03cc\u03c2", "\u039f\u0394\u038c\u03a3"},
                                            {"fin", "\ufb01n"},
                                            {"bo", "\uff22\uff4f"},
                                            {"\ud55c", "\u1112\u1161\u11ab"}}) {
        const User user = add(first, UserType::user);
        EXPECT_EQ(refusal_of([&, &name = second] { add(name, UserType::user); }).code, "conflict") << second;
        EXPECT_EQ(logins.check({.username = second, .password = password.text}).id, user.id);
    }
    EXPECT_NE(add("eva", UserType::user).id, "");
    for (const std::string& bad : Words{"", "a b", "a,b", "a:b", "a\uff1ab", "a\u00a0b", "\u200b", "a\nb",
                                        "\xff", std::string(65, 'a')}) {
        EXPECT_NE(refusal_of([&] { add(bad, UserType::user); }).code, "nothing thrown") << bad;
    }
}

TEST_F(People, GuessingIsSlowedWithoutShuttingOutTheClassroom) {
    for (std::size_t guess = 0; guess < contest::most_wrong_passwords; ++guess) {
        EXPECT_EQ(refusal_of_login(guess % 2 == 0 ? "tess" : "TESS", "guess"), "not-logged-in");
    }
    EXPECT_EQ(refusal_of_login("tess", password.text), "too-many-requests");
    EXPECT_EQ(refusal_of_login("tess", password.text, "home"), "nothing thrown");
    for (std::size_t guess = 0; guess < contest::most_wrong_passwords_of_address; ++guess) {
        refusal_of_login(fmt::format("name{}", guess), "guess");
    }
    EXPECT_EQ(refusal_of_login("theo", password.text), "nothing thrown");
    EXPECT_EQ(refusal_of_login("theo", "guess"), "not-logged-in");
    EXPECT_EQ(refusal_of_login("theo", "guess again"), "too-many-requests");
    now += 61s;
    EXPECT_EQ(refusal_of_login("tess", password.text), "nothing thrown");
}

TEST_F(People, SeveralClassesCanRegisterFromOneAddressAndAScriptCannotGoOn) {
    club.write([](const Sql& sql) {
        site::put_site_settings(sql, site::the_site(),
                                {.name = "Club", .registration = site::Registration::open});
    });
    const auto refusal = [&](const std::string& username, const char* address = "school") {
        return refusal_of([&] {
                   logins.register_user(
                       {.login = {.username = username, .password = "long enough", .address = address}});
               })
            .code;
    };
    for (std::size_t number = 0; number < site::most_registrations; ++number) {
        ASSERT_EQ(refusal("tess"), "conflict");
        ASSERT_EQ(refusal(fmt::format("pupil{}", number)), "nothing thrown");
    }
    EXPECT_EQ(refusal("another"), "too-many-requests");
    EXPECT_EQ(refusal("another", "home"), "nothing thrown");
    now += site::registration_window;
    EXPECT_EQ(refusal("later"), "nothing thrown");
}

TEST_F(People, ANewPasswordOrABlockEndsEverySession) {
    const std::string first = logins.start_session(tess);
    const std::string second = logins.start_session(theo);
    EXPECT_EQ(logins.user_in_session(first), tess);
    const User changed =
        logins.change_password({.username = "tess", .password = password.text}, "a new password");
    EXPECT_EQ(logins.user_in_session(first), User());
    EXPECT_EQ(refusal_of([&] { logins.start_session(tess); }).code, "not-logged-in");
    EXPECT_EQ(refusal_of_login("tess", password.text), "not-logged-in");
    club.write(
        [&](const Sql& sql) { site::edit_user(sql, site::the_site(), theo.id, "Theo", UserType::blocked); });
    EXPECT_EQ(logins.user_in_session(second), User());
    const std::string third = logins.start_session(changed);
    now += std::chrono::days(7);
    EXPECT_EQ(logins.user_in_session(third), User());
}

TEST_F(People, AClassListCanBeImportedAgainAndNeverTakesOverAnotherPersonsAccount) {
    const std::string list = "First name,Last name\nAda,King\nAda,King\n\u674e,\u660e\n";
    EXPECT_THAT(usernames(import_list(tess, list)), ElementsAre("ada.king", "ada.king2", "pupil"));
    EXPECT_THAT(usernames(import_list(tess, list + "Bo,Berg\n", "7b")), ElementsAre("bo.berg"));
    EXPECT_THAT(usernames(import_list(theo, "name,group\nAda King,8A\n", "")), ElementsAre("ada.king3"));
    const site::ImportedClass canvas =
        import_list(tess, "Student,ID,Class\n    Points Possible,,\nBo Berg,7,8C\nDi,8,8D\n");
    EXPECT_THAT(usernames(canvas), ElementsAre("bo.berg2", "di"));
    EXPECT_EQ(canvas.namesakes.at(0).second.username, "bo.berg");
    EXPECT_EQ(canvas.group_ids.size(), 2U);
    const Diagnostic clash =
        refusal_of([&] { import_list(theo, "username,name\ncy,Cy Clark\nbo.berg,Bodil Berg\n"); });
    EXPECT_THAT(clash.message, testing::AllOf(HasSubstr("belongs to Bo Berg"), HasSubstr("3")));
    EXPECT_FALSE(club.read([](const Sql& sql) { return site::user_named(sql, "cy").has_value(); }));
    EXPECT_THAT(usernames(import_list(theo, "username,name,password\nbo.berg,Bo Berg,known to theo\n")),
                IsEmpty());
    EXPECT_EQ(refusal_of_login("bo.berg", "known to theo"), "not-logged-in");
}

TEST_F(People, ATeacherResetsOnlyThePasswordsOfTheirOwnPupils) {
    import_list(tess, "username,name\nada,Ada\nbo,Bo\n");
    import_list(theo, "username,name\nada,Ada\ncy,Cy\ntess,tess\n");
    EXPECT_TRUE(may_reset(tess, "ada"));
    EXPECT_FALSE(may_reset(theo, "ada"));
    EXPECT_FALSE(may_reset(theo, "tess"));
    club.write([&](const Sql& sql) {
        site::add_to_group(sql, theo, 2, "bo");
        site::renew_code(sql, theo, 2, true);
        site::join_group(sql, site::user_with_id(sql, "ada"), " " + site::managed_group(sql, theo, 2).code);
    });
    EXPECT_FALSE(may_reset(theo, "bo"));
    EXPECT_TRUE(may_reset(theo, "ada"));
    // Or theo could read the problems of tess's contest as its judge.
    club.write([&](const Sql& sql) {
        site::list_contest(sql, "final", tess.id);
        site::store_index(sql, {.settings = {.id = "final"},
                                .accounts = {{"a", contest::Account{.type = "judge", .user_id = "ada"}}}});
    });
    EXPECT_FALSE(may_reset(theo, "ada"));
    EXPECT_TRUE(may_reset(tess, "ada"));
}

TEST_F(People, AContestsFileGivesNoRoleToSomeoneWhoMerelyRegisteredItsUsername) {
    club.write([&](const Sql& sql) {
        site::insert_user(sql, {.username = "judge",
                                .type = UserType::user,
                                .password_hash = password.hash,
                                .has_registered = true});
    });
    const auto linked = [&](const std::string& username, const std::string& given) {
        contest::Definition definition;
        contest::DefinedAccount& account = definition.accounts.emplace_back().item;
        account.username = username;
        account.password = given;
        site::link_accounts(club, nullptr, definition);
        return account.user_id;
    };
    EXPECT_EQ(linked("judge", ""), "");
    EXPECT_EQ(linked("judge", password.text), "judge");
    EXPECT_EQ(linked("Tess", ""), "tess");
    EXPECT_EQ(linked("tess", "her own in this contest"), "");
}

}  // namespace
}  // namespace judge::test
