// What the front-end plugin tells the passes. A note is an empty function whose name is one of
// these beginnings and then the text; the pass that reads it removes it.
#pragma once

namespace ompwarp {

// Eight hexadecimal digits that tell this compilation from others, the same on all its sides.
constexpr const char *UNIT_NOTE = "__ompw_unit_";
// Lines of SYMBOL, a tab, and the message to give if the device link lacks that symbol.
constexpr const char *USES_NOTE = "__ompw_uses_";
// Lines of a kernel's name, a space, and the number of a parameter that is a firstprivate aggregate.
constexpr const char *PRIVATE_NOTE = "__ompw_private_";

} // namespace ompwarp
