#pragma once

#include "model/ballast-trial.h"

G_BEGIN_DECLS

/* The symbols of a trial that share a short name: overloads, template instances, static functions, sampled lines. */
typedef struct _BallastNamesakes BallastNamesakes;

BallastNamesakes *ballast_namesakes_new (BallastTrial *trial);
void ballast_namesakes_free (BallastNamesakes *self);

/* What tells @symbol from its namesakes: its place, or else where its full name differs. %NULL if it has none. */
char *ballast_namesakes_dup_qualifier (BallastNamesakes *self, guint symbol);

/* The names for a short list: those that several of @symbols share are followed by their qualifiers. */
GStrv ballast_dup_distinct_names (BallastTrial *trial, const guint *symbols, guint n_symbols);

/* `file:line`, or the file alone if @line is 0. */
char *ballast_format_location (const char *file, guint line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastNamesakes, ballast_namesakes_free)

G_END_DECLS
