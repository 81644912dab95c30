#include "formats/ballast-source-notice-private.h"

#include <glib/gi18n-lib.h>

char *
ballast_word_source_notice (guint n_files, const char *names)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The database lacks its copy of %'u source file: %s",
                                       "The database lacks its copies of %'u source files: %s", n_files),
                          n_files, names);
}

static gboolean
starts_like (const char *notice, guint n_files)
{
  g_autofree char *example = ballast_word_source_notice (n_files, "");
  size_t length = strcspn (example, "0123456789");

  return length > 0 && strncmp (notice, example, length) == 0;
}

gboolean
ballast_is_source_notice (const char *notice)
{
  /* The library stores notices in English. */
  return g_str_has_prefix (notice, "The database lacks its cop") || starts_like (notice, 1) || starts_like (notice, 2);
}
