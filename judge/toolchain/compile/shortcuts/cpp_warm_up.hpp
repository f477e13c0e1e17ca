#pragma once

namespace judge::toolchain {

// Follows <bits/stdc++.h> in its precompiled form. GCC saves a header before instantiating the functions that
// it uses, so every submission would do that again. Constant evaluation makes it instantiate them first.
// It adds only reserved names. A submission that specialises one of these functions is built without it.
constexpr const char* cpp_warm_up = R"(
namespace __precompiled {
template <class _Char>
constexpr bool __use_string() {
    using _String = std::basic_string<_Char>;
    _Char __text[41]{};
    std::char_traits<_Char>::assign(__text, 40, 1);
    const _Char* __view = __text;
    _String __a(__view, 20), __b(__view), __c(__a), __d(__view, __view + 20), __e(30, 1);
    _String __f(std::move(__e)), __g(__text, __text + 20);
    __g = __a, __g = std::move(__f), __g = __view, __g += __b, __g += __view, __g += __text[0];
    __g.append(__view, 25), __g.resize(200), __g.reserve(900), __g.erase(1, 2), __g.insert(1, __view);
    __g.replace(1, 2, __view, 3), __g.erase(__g.begin(), __g.begin() + 1), __g.assign(__view, 3);
    __g.swap(__a), __g.front() = __g.back();
    const std::basic_string_view<_Char> __v(__g);
    return (__b + __c + __view).compare(__d) > 0 && __b != __c && __c < __b && __v.find(__text[0]) == 0 &&
           __v.substr(1) != __v && __b.find(__text[0]) == 0 && !__b.substr(1).empty() && _String(__v) == __g;
}

template <class _Value>
constexpr bool __use_vector() {
    const _Value __value{};
    std::vector<_Value> __a, __b(3), __c(20, __value), __d(__c), __e(std::move(__d));
    __a.push_back(__value), __a.push_back(_Value()), __a.pop_back(), __a.resize(9), __a.assign(30, __value);
    __a = __c, __b = std::move(__e), __a[0] = __a.back();
    for (const _Value& __each : __a) __b[0] = __each;
    __b.clear();
    return !__a.empty() && __a.size() == 20;
}

static_assert(__use_string<char>() && __use_string<wchar_t>() && __use_string<char8_t>() &&
              __use_string<char16_t>() && __use_string<char32_t>());
static_assert(__use_vector<int>() && __use_vector<long long>() && __use_vector<std::vector<int>>());
}
)";

}  // namespace judge::toolchain
