#include "formats/ballast-refusal-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-format-private.h"
#include "formats/ballast-input-private.h"

#include <glib/gi18n-lib.h>

void
ballast_prefix_error_with_path (GError **error, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", shown);

  /* The cause may quote any bytes of the file. */
  if (error != NULL && *error != NULL)
    {
      g_autofree char *message = (*error)->message;

      (*error)->message = g_utf8_make_valid (message, -1);
    }
}

void
ballast_refuse (GError **error, const char *path, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE, format, arguments));
  va_end (arguments);
  ballast_prefix_error_with_path (error, path);
}

void
ballast_refuse_file (const char *path, GBytes *head, GError *cause, GError **error)
{
  if (head == NULL)
    {
      g_propagate_error (error, g_error_copy (cause));
      ballast_prefix_error_with_path (error, path);
      return;
    }

  gsize length = 0;
  const guint8 *data = g_bytes_get_data (head, &length);
  g_autofree char *sought = ballast_formats_describe ();
  ballast_refuse (error, path, "%s %s", ballast_content_describe (data, length), sought);
}

/* What the first file that could be taken for a profile really is, or "". */
static char *
describe_lookalike (const BallastFolder *folder)
{
  const guint max_probed = 32;

  for (guint i = 0; i < MIN (folder->names->len, max_probed); i++)
    {
      const char *name = ballast_folder_get_name (folder, i);
      g_autofree char *path = ballast_folder_build_path (folder, name);
      if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
        continue;

      g_autoptr (GError) cause = NULL;
      g_autoptr (GBytes) head = ballast_input_read_head (path, BALLAST_HEAD_SIZE, &cause);
      gsize length = 0;
      const guint8 *data = head != NULL ? g_bytes_get_data (head, &length) : NULL;
      if (ballast_formats_claim_name (name) || ballast_content_identify (data, length) != NULL)
        {
          g_autofree char *shown = g_filename_display_name (name);
          return g_strdup_printf (" %s: %s", shown,
                                  head != NULL ? ballast_content_describe (data, length) : cause->message);
        }
    }
  return g_strdup ("");
}

void
ballast_refuse_folder (const BallastFolder *folder, const GPtrArray *found, GError **error)
{
  g_autofree char *sought = ballast_formats_describe ();
  g_autofree char *names = ballast_list_names (found->len > 0 ? found : folder->names);
  guint n_files = folder->names->len;

  if (found->len > 0)
    ballast_refuse (error, folder->path,
                    g_dngettext (GETTEXT_PACKAGE, "The folder holds %u profile. Open it: %s",
                                 "The folder holds %u profiles. Open one of them: %s", found->len),
                    found->len, names);
  else if (n_files == 0)
    ballast_refuse (error, folder->path, "%s %s", _ ("The folder is empty."), sought);
  else
    {
      g_autofree char *lookalike = describe_lookalike (folder);
      g_autofree char *holds =
          g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The folder holds no profile, but %u other file (%s).",
                                        "The folder holds no profile, but %u other files (%s).", n_files),
                           n_files, names);
      ballast_refuse (error, folder->path, "%s%s %s", holds, lookalike, sought);
    }
}
