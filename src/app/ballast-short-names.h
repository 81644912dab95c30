#pragma once

#include "ballast.h"

G_BEGIN_DECLS

/* Leaves out the middle: counters of one family differ at the end of their names. */
char *ballast_shorten_name (const char *name, glong n_characters);

/* The labels of a comparison's trials, which still belong to it, and then %NULL. */
const char **ballast_list_labels (BallastComparison *comparison);

/* A long label keeps the part in which the labels begin to differ. */
char *ballast_shorten_label (const char *const *labels, guint trial, glong n_characters);

/* Such as "a ↔ b". */
char *ballast_name_comparison (const char *const *labels);

/*
 * The same for a tab, which cuts off the end of a long title. What differs then comes first, and the words that all
 * labels start with last, as in "128 ↔ 256 · gromacs".
 */
char *ballast_name_comparison_briefly (const char *const *labels);

G_END_DECLS
