#pragma once

#include "core/base/bytes.h"

// The built-in list, for `top_level_domain_exists` and the link finder.
struct span top_level_domains(void);
