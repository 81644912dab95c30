#pragma once

#include <glib.h>

/* One change that tends to leave @input well-formed, as changes of bytes seldom do: to a number, or to a whole line or
 * tag. The input must not be empty. */
void fuzz_mutate (GString *input, guint seed);
