#pragma once

#include "model/ballast-trial.h"

G_BEGIN_DECLS

/* Whether an HPCToolkit database should hold a copy of @file. Files that could not be copied keep their own paths. */
gboolean ballast_is_copied_source (const char *file);

/* The notice that a database lacks its copies of the files that @names lists. */
char *ballast_word_source_notice (guint n_files, const char *names);

/*
 * Such a notice says nothing of the figures. A stored trial keeps only a notice's text, in a language that may not be
 * installed here. So it is known by what no translation changes: it ends with the name of one of @trial's copied
 * sources.
 */
gboolean ballast_is_source_notice (BallastTrial *trial, const char *notice);

G_END_DECLS
