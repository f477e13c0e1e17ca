#pragma once

#include <functional>
#include <map>
#include <type_traits>
#include <vector>

namespace judge {

// Items with equal keys keep their order. GCC 12's std::stable_sort calls a function that C++17 deprecates,
// which Clang reports.
template <typename Item, typename Key>
void sort_stably(std::vector<Item>& items, Key key) {
    std::multimap<std::decay_t<std::invoke_result_t<Key, const Item&>>, Item> by_key;
    for (Item& item : items) {
        const auto place = std::invoke(key, item);
        by_key.emplace(place, std::move(item));
    }
    items.clear();
    for (auto& entry : by_key) {
        items.push_back(std::move(entry.second));
    }
}

}  // namespace judge
