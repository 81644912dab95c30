#include "formats/ballast-source-notice-private.h"

#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>

gboolean
ballast_is_copied_source (const char *file)
{
  return g_str_has_prefix (file, "./src/") || g_str_has_prefix (file, "src/");
}

char *
ballast_word_source_notice (guint n_files, const char *names)
{
  /* Translators: %s is a list of files. It must come last, after a space. */
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The database lacks its copy of %'u source file: %s",
                                       "The database lacks its copies of %'u source files: %s", n_files),
                          n_files, names);
}

static gboolean
ends_with_word (const char *text, gsize length, const char *word)
{
  gsize n_bytes = strlen (word);

  return n_bytes > 0 && n_bytes < length && text[length - n_bytes - 1] == ' ' &&
         memcmp (text + length - n_bytes, word, n_bytes) == 0;
}

gboolean
ballast_is_source_notice (BallastTrial *trial, const char *notice)
{
  static const char more_names[] = ", …";
  gsize length = strlen (notice) - (g_str_has_suffix (notice, more_names) ? strlen (more_names) : 0);
  const char *last_file = NULL;

  if (trial->format == NULL || !g_str_has_prefix (trial->format, "hpctoolkit"))
    return FALSE;
  for (guint i = 0; i < trial->symbols->len; i++)
    {
      const char *file = g_array_index (trial->symbols, BallastSymbol, i).file;

      if (file != NULL && file != last_file && ballast_is_copied_source (file) &&
          ends_with_word (notice, length, strrchr (file, '/') + 1))
        return TRUE;
      last_file = file;
    }
  return FALSE;
}
