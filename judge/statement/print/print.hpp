#pragma once

#include "judge/statement/print/booklet.hpp"
#include "judge/statement/print/tools.hpp"

namespace judge::statement {

// Throws JudgeError if XeTeX is not installed, and InputError if it makes nothing of the booklet.
Printed booklet_pdf(const PrintTools& tools, const Booklet& booklet);

// One page that holds all that it needs, and loads nothing.
Printed booklet_html(const PrintTools& tools, const Booklet& booklet);

}  // namespace judge::statement
