#include "formats/ballast-source-notice-private.h"

#include "model/ballast-locale-private.h"

#include <glib/gi18n-lib.h>

static const char *
get_wording (guint n_files)
{
  return g_dngettext (GETTEXT_PACKAGE, "The database lacks its copy of %'u source file: %s",
                      "The database lacks its copies of %'u source files: %s", n_files);
}

char *
ballast_word_source_notice (guint n_files, const char *names)
{
  return g_strdup_printf (get_wording (n_files), n_files, names);
}

/* All the words must fit: a translation may begin with the number, or as another notice does. */
static gboolean
fits_wording (const char *notice)
{
  /* Some languages have up to six plural forms. */
  static const guint counts[] = { 1, 2, 3, 5, 7, 11, 20, 100 };
  g_autoptr (GRegex) placeholder = g_regex_new ("%[0-9$'I]*[us]", 0, 0, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_autofree char *pattern = g_regex_replace_literal (placeholder, get_wording (counts[i]), -1, 0, "*", 0, NULL);

      if (g_pattern_match_simple (pattern, notice))
        return TRUE;
    }
  return FALSE;
}

gboolean
ballast_is_source_notice (const char *notice)
{
  if (fits_wording (notice))
    return TRUE;

  /* The library stores notices in English. */
  G_GNUC_UNUSED g_autoptr (BallastPlainLocale) locale = ballast_plain_locale_enter ();

  return fits_wording (notice);
}
