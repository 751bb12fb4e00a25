#pragma once

#include "ast.h"

namespace ompwarp {

// The places of the tokens that stand in OpenMP's directives. cuda_tokens.cpp sees them.
inline llvm::DenseSet<SourceLocation> inDirectives;

} // namespace ompwarp
