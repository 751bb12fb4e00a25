// Inline PTX in a CUDA file, on devices other than NVIDIA's.
#pragma once

#include "ast.h"

namespace ompwarp {

// Takes the tokens of an asm statement, from its keyword to its last parenthesis. If it is PTX,
// returns those of an expression that calls <ompwarp/cudart/ptx.h>; otherwise none.
std::vector<Token> translatePtx(Preprocessor &preprocessor, ArrayRef<Token> statement);

} // namespace ompwarp
