#pragma once

#include <deque>
#include <string>
#include <unordered_map>

#include "judge/contest/request_error.hpp"
#include "judge/contest/state/records.hpp"

namespace judge::contest {

// Records with a name for an id, in the order of their arrival, except that the last fills an erased one's
// place.
template <typename Row>
class NamedTable {
public:
    explicit NamedTable(const char* noun) : noun_(noun) {}

    const std::deque<Row>& all() const { return rows_; }

    const Row* find(const std::string& id) const {
        const auto found = places_.find(id);
        return found == places_.end() ? nullptr : &rows_[found->second];
    }

    const Row& at(const std::string& id) const {
        const Row* row = find(id);
        if (row == nullptr) {
            refuse_missing(noun_, id);
        }
        return *row;
    }

    void put(Row row) {
        const auto [place, is_new] = places_.try_emplace(row.id, rows_.size());
        (is_new ? rows_.emplace_back() : rows_[place->second]) = std::move(row);
    }

    void erase(const std::string& id) {
        if (const auto found = places_.find(id); found != places_.end()) {
            places_[rows_.back().id] = found->second;
            std::swap(rows_[found->second], rows_.back());
            places_.erase(found);
            rows_.pop_back();
        }
    }

private:
    const char* noun_;
    std::deque<Row> rows_;
    std::unordered_map<std::string, std::size_t> places_;
};

// 0 unless the text is a number as we write them.
Number number_in(std::string_view text);

// Records that are numbered from 1, and never erased.
template <typename Row>
class NumberedTable {
public:
    explicit NumberedTable(const char* noun) : noun_(noun) {}

    const std::deque<Row>& all() const { return rows_; }
    Number last() const { return static_cast<Number>(rows_.size()); }

    const Row* find(Number id) const {
        return id >= 1 && id <= last() ? &rows_[static_cast<std::size_t>(id - 1)] : nullptr;
    }

    const Row& at(Number id) const {
        const Row* row = find(id);
        if (row == nullptr) {
            refuse_missing(noun_, std::to_string(id));
        }
        return *row;
    }

    void put(Row row) {
        const auto place = static_cast<std::size_t>(row.id - 1);
        (place == rows_.size() ? rows_.emplace_back() : rows_.at(place)) = std::move(row);
    }

private:
    const char* noun_;
    std::deque<Row> rows_;
};

}  // namespace judge::contest
