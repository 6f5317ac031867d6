#pragma once

#include "api.h"

// bfcl_unpack returns the language with every row of its parse table in full.
// Most rows ship as lists, which error recovery searches once for each token,
// and a Java call without its ";" is such an error. The copy is never freed.
const TSLanguage *bfcl_unpack(const TSLanguage *);
