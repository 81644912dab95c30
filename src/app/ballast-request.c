#include "app/ballast-request.h"

#include <glib/gi18n.h>

#include "ballast.h"
#include "formats/ballast-standard-input-private.h"
#include "model/ballast-printable-private.h"

static const char *const pages[] = {
  "overview", "top-down", "callers", "flat", "threads", "timeline", "details", NULL
};

/* An IDE fills in nothing where it has no selection. */
static const char *
get_option (GVariantDict *options, const char *name)
{
  const char *value = NULL;

  return g_variant_dict_lookup (options, name, "^&ay", &value) && *value != '\0' ? value : NULL;
}

static char *
dup_text_option (GVariantDict *options, const char *name)
{
  const char *value = get_option (options, name);

  return value != NULL ? g_utf8_make_valid (value, -1) : NULL;
}

/* In a comparison, two pages have other titles. */
static const char *
find_page (const char *name)
{
  if (g_ascii_strcasecmp (name, "summary") == 0)
    return "overview";
  if (g_ascii_strcasecmp (name, "scaling") == 0)
    return "threads";
  for (guint i = 0; pages[i] != NULL; i++)
    if (g_ascii_strcasecmp (name, pages[i]) == 0)
      return pages[i];
  return NULL;
}

/* Gives the file, or NULL for a text that is not FILE:LINE. */
static char *
split_place (const char *text, guint *line)
{
  const char *colon = strrchr (text, ':');
  guint64 number = 0;

  if (colon == NULL || colon == text || !g_ascii_string_to_unsigned (colon + 1, 10, 1, G_MAXINT32, &number, NULL))
    return NULL;
  *line = number;
  return g_strndup (text, colon - text);
}

gboolean
ballast_request_check_options (GVariantDict *options, GError **error)
{
  g_autoptr (GVariant) arguments = g_variant_dict_lookup_value (options, G_OPTION_REMAINING, NULL);
  g_autofree char *view = dup_text_option (options, "view");
  g_autofree char *place = dup_text_option (options, "line");
  g_autofree char *root = dup_text_option (options, "source-root");
  g_autofree char *views = g_strjoinv (", ", (GStrv) pages);
  guint line = 0;
  g_autofree char *file = place != NULL ? split_place (place, &line) : NULL;

  if (g_variant_dict_contains (options, "compare") && (arguments == NULL || g_variant_n_children (arguments) < 2))
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("--compare needs two or more profiles, with the baseline first."));
  else if (view != NULL && find_page (view) == NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s cannot be “%s”. It takes one of: %s."),
                 "--view", view, views);
  else if (place != NULL && file == NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--line cannot be “%s”. It takes a file and a line, such as solver.c:42."), place);
  else if (place != NULL && get_option (options, "select") != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("--select and --line each choose the row: give only one of them."));
  else if (root != NULL && !g_file_test (get_option (options, "source-root"), G_FILE_TEST_IS_DIR))
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("--source-root takes a folder, and “%s” is none."),
                 root);
  else
    return TRUE;
  return FALSE;
}

/* GIO would take a name such as run:1 for a URI, and resolve ".." without regard to symbolic links. */
static char *
resolve_path (GApplicationCommandLine *caller, const char *argument)
{
  if (argument == NULL)
    return NULL;

  char *path = g_str_has_prefix (argument, "file://") ? g_filename_from_uri (argument, NULL, NULL) : NULL;
  const char *folder = g_application_command_line_get_cwd (caller);

  if (path != NULL)
    return path;
  return g_path_is_absolute (argument) || folder == NULL ? g_strdup (argument)
                                                         : g_build_filename (folder, argument, NULL);
}

/* Compilers and editors give FILE:LINE:COLUMN. A file that really has such a name keeps it. */
static void
drop_column (BallastRequest *self)
{
  char *file = self->file != NULL && !g_file_test (self->file, G_FILE_TEST_EXISTS)
                   ? split_place (self->file, &self->line)
                   : NULL;

  if (file == NULL)
    return;
  g_free (self->file);
  self->file = file;
}

BallastRequest *
ballast_request_new (GApplicationCommandLine *caller)
{
  BallastRequest *self = g_atomic_rc_box_new0 (BallastRequest);
  GVariantDict *options = g_application_command_line_get_options_dict (caller);
  const char *view = get_option (options, "view");
  const char *place = get_option (options, "line");
  g_autofree char *file = place != NULL ? split_place (place, &self->line) : NULL;

  if (!g_variant_dict_lookup (options, G_OPTION_REMAINING, "^aay", &self->paths))
    self->paths = g_new0 (char *, 1);
  for (guint i = 0; self->paths[i] != NULL; i++)
    if (!g_str_has_prefix (self->paths[i], BALLAST_LIBRARY_PREFIX) && !ballast_is_standard_input (self->paths[i]))
      {
        g_autofree char *argument = self->paths[i];

        self->paths[i] = resolve_path (caller, argument);
      }
  self->compares = g_variant_dict_contains (options, "compare");
  self->page = view != NULL ? find_page (view) : NULL;
  self->metric = dup_text_option (options, "metric");
  self->procedure = dup_text_option (options, "select");
  self->file = resolve_path (caller, file);
  drop_column (self);
  self->source_root = resolve_path (caller, get_option (options, "source-root"));
  self->caller = g_object_ref (caller);
  return self;
}

BallastRequest *
ballast_request_copy (BallastRequest *self)
{
  BallastRequest copy = { NULL,
                          self->compares,
                          self->page,
                          g_strdup (self->metric),
                          g_strdup (self->procedure),
                          g_strdup (self->file),
                          self->line,
                          g_strdup (self->source_root) };

  return g_atomic_rc_box_dup (sizeof copy, &copy);
}

static void
request_clear (gpointer data)
{
  BallastRequest *self = data;

  g_strfreev (self->paths);
  g_free (self->metric);
  g_free (self->procedure);
  g_free (self->file);
  g_free (self->source_root);
  g_clear_object (&self->caller);
}

BallastRequest *
ballast_request_ref (BallastRequest *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ballast_request_unref (BallastRequest *self)
{
  g_atomic_rc_box_release_full (self, request_clear);
}

gboolean
ballast_request_names_code (BallastRequest *self)
{
  return self->procedure != NULL || self->file != NULL;
}

gboolean
ballast_request_has_wishes (BallastRequest *self)
{
  return ballast_request_names_code (self) || self->page != NULL || self->metric != NULL || self->source_root != NULL;
}

void
ballast_request_fail (BallastRequest *self, const char *message)
{
  g_autofree char *printable = ballast_make_printable (message, TRUE);

  if (self->caller == NULL)
    return;
  g_application_command_line_printerr (self->caller, "ballast: %s\n", printable);
  g_application_command_line_set_exit_status (self->caller, EXIT_FAILURE);
}
