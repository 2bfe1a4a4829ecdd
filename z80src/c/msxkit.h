/* All that a game can use of msxkit. A name is the label that the manual gives, with `_` for each dot. */

#ifndef MSXKIT_H
#define MSXKIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "msxkit/types.h"
#include "msxkit/runtime.h"
#include "msxkit/assets.h"
#include "msxkit/routines.h"
#include "msxkit/constants.h"

#endif
