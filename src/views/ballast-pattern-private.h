#pragma once

#include "model/ballast-trial-private.h"
#include "views/ballast-filter.h"

G_BEGIN_DECLS

/* The characters that mean themselves after a backslash. */
#define BALLAST_PATTERN_ESCAPES "*?\\"

/* A glob over a symbol's name, file, module or groups, as filters and rules use it. */
typedef struct
{
  BallastFilterField field;
  GPatternSpec *spec;
  gboolean has_stand_ins;
} BallastPattern;

BallastPattern ballast_pattern_compile (BallastFilterField field, const char *text);
void ballast_pattern_clear (BallastPattern *self);
gboolean ballast_pattern_matches (const BallastPattern *pattern, const BallastSymbol *symbol);

G_END_DECLS
