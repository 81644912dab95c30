#include "library/ballast-unpacked-private.h"

#include "formats/ballast-archive-private.h"
#include "formats/ballast-format-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

/* An archive of archives is usual. */
#define MAX_NESTING 2

struct _BallastUnpacked
{
  char *folder;
  char *location;
  char *run;
  guint nesting;
  GPtrArray *left_out; /* sorted */
  BallastAllowance own_allowance;
  BallastAllowance *allowance; /* that of the outermost archive */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastUnpacked, ballast_unpacked_free)

BallastUnpacked *
ballast_unpacked_new (const char *path, const BallastUnpacked *outer, const char *folder, BallastProgress *progress,
                      GCancellable *cancellable, GError **error)
{
  if (outer != NULL && outer->nesting == MAX_NESTING)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                   _ ("The archive lies within %u others. Unpack the outer one yourself and import the folder."),
                   MAX_NESTING);
      return NULL;
    }

  g_autoptr (BallastUnpacked) self = g_new0 (BallastUnpacked, 1);

  self->folder = g_strdup (folder);
  self->location = ballast_unpacked_translate (outer, path);
  self->run = ballast_unpacked_name_run (outer, path);
  self->run[strlen (self->run) - ballast_archive_count_ending (self->run)] = '\0';
  self->nesting = outer != NULL ? outer->nesting + 1 : 1;
  self->left_out = g_ptr_array_new_with_free_func (g_free);
  self->own_allowance = ballast_archive_get_allowance (path);
  self->allowance = outer != NULL ? outer->allowance : &self->own_allowance;
  if (!ballast_archive_unpack (path, folder, self->allowance, self->left_out, progress, cancellable, error))
    return NULL;

  g_ptr_array_sort (self->left_out, ballast_compare_texts);
  return g_steal_pointer (&self);
}

void
ballast_unpacked_free (BallastUnpacked *self)
{
  g_free (self->folder);
  g_free (self->location);
  g_free (self->run);
  g_ptr_array_unref (self->left_out);
  g_free (self);
}

static char *
replace_folder (const BallastUnpacked *self, const char *text, const char *replacement)
{
  GString *result = g_string_new (text);

  g_string_replace (result, self->folder, replacement, 0);
  return g_string_free (result, FALSE);
}

char *
ballast_unpacked_translate (const BallastUnpacked *self, const char *text)
{
  return self != NULL ? replace_folder (self, text, self->location) : g_strdup (text);
}

char *
ballast_unpacked_name_run (const BallastUnpacked *self, const char *path)
{
  return self != NULL ? replace_folder (self, path, self->run) : g_strdup (path);
}

char *
ballast_unpacked_count_left_out (const BallastUnpacked *self)
{
  g_autofree char *name = g_filename_display_basename (self->location);
  guint count = self->left_out->len;

  if (count == 0)
    return NULL;
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "%1$s: %2$u entry was left out, being a device, or a link or a name that leads out of the archive.",
                   "%1$s: %2$u entries were left out, being devices, or links or names that lead out of the archive.",
                   count),
      name, count);
}

/* How many of the entries that were left out sort before @path. */
static guint
count_before (const BallastUnpacked *self, const char *path)
{
  guint low = 0;

  for (guint high = self->left_out->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (strcmp (self->left_out->pdata[middle], path) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

char *
ballast_unpacked_describe_gap (const BallastUnpacked *self, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  if (self == NULL || (!is_folder && ballast_format_of_part (NULL, name, FALSE) == NULL))
    return NULL;

  /* The paths in a folder lie between these two, as '0' follows '/'. */
  g_autofree char *folder = is_folder ? g_strdup (path) : g_path_get_dirname (path);
  g_autofree char *start = g_strconcat (folder, "/", NULL);
  g_autofree char *end = g_strconcat (folder, "0", NULL);
  guint first = count_before (self, start);
  guint count = count_before (self, end) - first;

  if (count == 0)
    return NULL;

  g_autofree char *example = g_filename_display_name ((const char *) self->left_out->pdata[first] + strlen (start));

  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "The archive lacks the content of %1$u file in the profile’s folder, “%2$s”: it has a link or a "
                   "device there.",
                   "The archive lacks the content of %1$u files in the profile’s folder, such as “%2$s”: it has links "
                   "or devices there.",
                   count),
      count, example);
}
