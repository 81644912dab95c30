#pragma once

#include "model/ballast-trial-private.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_FOLDED_BLANK,
  BALLAST_FOLDED_COMMENT,
  BALLAST_FOLDED_STRAY,
  BALLAST_FOLDED_STACK,
} BallastFoldedKind;

typedef struct
{
  const char *start;
  const char *end;
} BallastFoldedSpan;

/* Narrows @line, which has no line end, to its text or, for a stack, to its frames. */
BallastFoldedKind ballast_folded_parse_line (BallastFoldedSpan *line, double *count);

/* Takes the first frame that is not empty off @stack. Returns FALSE if there is none. */
gboolean ballast_folded_take_frame (BallastFoldedSpan *stack, BallastFoldedSpan *frame);

/* Whether a space and a count end @text. */
gboolean ballast_folded_ends_in_count (BallastFoldedSpan text);

/* The symbol that a frame stands for. It refers to @frame, and to text that is added to @strings. */
BallastSymbol ballast_folded_parse_frame (const char *frame, GStringChunk *strings);

G_END_DECLS
