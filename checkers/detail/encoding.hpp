#pragma once

#include "reader.hpp"

// What editors and shells do to text files. Both functions look at the start of a file.
namespace checkers {

bool looks_like_utf16(Reader& reader);

// False if there is no UTF-8 byte order mark.
bool drop_byte_order_mark(Reader& reader);

}  // namespace checkers
