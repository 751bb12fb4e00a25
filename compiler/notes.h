// What the front-end plugin tells the passes. A note is an empty function whose name is one of
// these beginnings and then the text; the pass that reads it removes it.
#pragma once

namespace ompwarp {

// Eight hexadecimal digits that tell this compilation from others, the same on all its sides.
constexpr const char *UNIT_NOTE = "__ompw_unit_";
// Lines of SYMBOL, a tab, and the message to give if the device link lacks that symbol.
constexpr const char *USES_NOTE = "__ompw_uses_";
// Lines of a kernel's name, a space, and the number of a parameter that is a firstprivate
// aggregate.
constexpr const char *PRIVATE_NOTE = "__ompw_private_";

// The wrappers give every function of a CUDA file this attribute.
constexpr const char *CUDA_ATTRIBUTE = "ompwarp-cuda";

// It tells them about variables by their names and sections.

// A name that holds this is private to its file, and external only for the host runtime's sake.
constexpr const char *PRIVATE_VARIABLE = "__ompw_static_";
// The beginning of a __managed__ variable's name, and what its pointer's name adds.
constexpr const char *MANAGED_VARIABLE = "__ompw_managed_", *MANAGED_POINTER = "_address";
// The beginning of a __constant__ variable's section. One that is `const` could not share
// another's.
constexpr const char *CONSTANT_SECTION = "ompw_constant_";

} // namespace ompwarp
