#pragma once

#include "judge/contest/state/records.hpp"
#include "judge/contest/storage/database.hpp"

namespace judge::contest {

// Ties a column to a member of one record.
struct Column {
    using Member = std::variant<std::string*, Number*, bool*, Bytes*, Millis*, Time*, std::optional<double>*,
                                std::optional<Millis>*, std::optional<Time>*, Verdict*, RejudgeState*,
                                BalloonState*, PrintoutState*, Topic*, Audience*, Visibility*,
                                ParticipationKind*, std::vector<std::string>*, std::vector<Number>*,
                                std::map<std::string, double>*, std::map<std::string, Number>*>;

    Column(const char* the_name, Member the_member) : name(the_name), member(the_member) {}

    void bind(SQLite::Statement& statement, int place) const;
    void read(const SQLite::Column& cell) const;

    const char* name;
    Member member;
};

struct Layout {
    const char* table;
    std::vector<Column> columns;  // the first is the id
};

Layout layout_of(Record& record);

}  // namespace judge::contest
