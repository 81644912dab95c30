#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The notice that a database lacks its copies of the files that @names lists. */
char *ballast_word_source_notice (guint n_files, const char *names);

/* Such a notice says nothing of the figures. It is known by its words, which are all that a stored trial keeps. */
gboolean ballast_is_source_notice (const char *notice);

G_END_DECLS
