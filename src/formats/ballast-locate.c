#include "formats/ballast-locate-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-input-private.h"
#include "formats/ballast-portal-private.h"
#include "formats/ballast-standard-input-private.h"
#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <sys/stat.h>

void
ballast_source_free (BallastSource *self)
{
  g_clear_pointer (&self->folder, ballast_folder_free);
  g_free (self->file);
  g_free (self->path);
  g_free (self->name);
  g_free (self);
}

/* Links keep their names, except that only the system knows where ".." leads from one. */
char *
ballast_make_absolute (const char *path, gboolean is_folder)
{
  if (strstr (path, "..") == NULL)
    return g_canonicalize_filename (path, NULL);

  g_autofree char *folder = is_folder ? g_strdup (path) : g_path_get_dirname (path);
  g_autofree char *name = is_folder ? g_strdup (".") : g_path_get_basename (path);
  g_autofree char *resolved = realpath (folder, NULL);
  return resolved != NULL ? g_canonicalize_filename (name, resolved) : g_canonicalize_filename (path, NULL);
}

/* Digits after a dot are part of the name, as in "run.32". */
static void
strip_extension (char *name)
{
  char *dot = strrchr (name, '.');

  if (dot != NULL && dot != name && g_ascii_isalpha (dot[1]))
    *dot = '\0';
}

char *
ballast_name_after_file (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  if (ballast_formats_is_usual_name (name))
    {
      g_autofree char *folder = g_path_get_dirname (path);
      return g_filename_display_basename (folder);
    }

  const char *dot = strrchr (name, '.');
  if (dot != NULL && g_ascii_strcasecmp (dot, ".gz") == 0)
    strip_extension (name);
  strip_extension (name);
  return g_steal_pointer (&name);
}

static gboolean
is_trace (const BallastFormat *format)
{
  return format != NULL && format->list_traces != NULL;
}

/* Every run's trace may lie in a folder of the same name, which then takes its parent's too. */
static char *
name_after_folder (const BallastFormat *format, const char *path)
{
  static const char *const generic[] = { "trace", "traces", "ballast-recording", NULL };
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *lower = g_ascii_strdown (name, -1);
  g_autofree char *parent_path = g_path_get_dirname (path);
  g_autofree char *parent = g_filename_display_basename (parent_path);

  /* Scripts know profiles and snapshots by their folder alone. */
  if ((!is_trace (format) && !g_str_equal (format->id, "recording")) || !g_strv_contains (generic, lower) ||
      G_IS_DIR_SEPARATOR (*parent))
    return g_steal_pointer (&name);
  return g_strconcat (parent, "/", name, NULL);
}

static BallastSource *
source_for_file (const BallastFormat *format, const char *path)
{
  BallastSource *self = g_new0 (BallastSource, 1);

  self->format = format;
  self->file = g_strdup (path);
  self->path = g_strdup (path);
  self->name = ballast_name_after_file (path);
  return self;
}

/* Takes @folder. @part is the file that the user named, or NULL. */
static BallastSource *
source_for_folder (const BallastFormat *format, BallastFolder *folder, const char *part)
{
  BallastSource *self = g_new0 (BallastSource, 1);
  gboolean folder_opens_another =
      part != NULL && (format->list_traces != NULL ? !ballast_folder_stands_for_trace (folder)
                                                   : ballast_format_of_folder (folder) != format);

  self->format = format;
  self->folder = folder;
  self->file = g_strdup (part);
  self->path = g_strdup (folder_opens_another ? part : folder->path);
  self->name = name_after_folder (format, folder->path);
  return self;
}

/* Lists the folder at @path or, if that is only a part of a profile, as one metric's folder is, the one around it. */
static BallastFolder *
open_whole_folder (const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);

  if (ballast_format_of_part (NULL, name, TRUE) != NULL)
    {
      g_autofree char *parent_path = g_path_get_dirname (path);
      g_autoptr (BallastFolder) parent = ballast_folder_open (parent_path, NULL);
      if (parent != NULL && ballast_format_of_part (parent, name, TRUE) != NULL)
        return g_steal_pointer (&parent);
    }
  return ballast_folder_open (path, error);
}

/* The profile that keeps the folder at @path within it, as a database does its sources; or NULL. */
static BallastSource *
locate_around (const char *path)
{
  g_autofree char *outer = g_strdup (path);

  for (char *slash = NULL; (slash = strrchr (outer, G_DIR_SEPARATOR)) != NULL && slash != outer;)
    {
      const char *name = slash + 1;

      *slash = '\0';

      g_autoptr (BallastFolder) folder =
          ballast_formats_is_inner_folder (NULL, name) ? ballast_folder_open (outer, NULL) : NULL;
      const BallastFormat *format = folder != NULL ? ballast_format_of_folder (folder) : NULL;
      if (format != NULL && ballast_formats_is_inner_folder (format, name))
        return source_for_folder (format, g_steal_pointer (&folder), NULL);
    }
  return NULL;
}

/* An experiment's folder also holds what other tools made from its profile. */
static void
drop_derived_files (GPtrArray *names)
{
  const BallastFormat *usual = NULL;

  for (guint i = 0; i < names->len && usual == NULL; i++)
    if (ballast_formats_is_usual_name (names->pdata[i]))
      usual = ballast_format_of_extension (names->pdata[i]);
  for (guint i = names->len; usual != NULL && i-- > 0;)
    if (ballast_format_of_extension (names->pdata[i]) == usual && !ballast_formats_is_usual_name (names->pdata[i]))
      g_ptr_array_remove_index (names, i);
}

/*
 * The names of the files that are whole profiles. With @by_name, only those whose names suggest it are looked into.
 * What is only guessed to be one, and may be an export, yields to a single other.
 */
static GPtrArray *
find_profile_files (const BallastFolder *folder, gboolean by_name, GCancellable *cancellable)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) guessed = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < folder->names->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const char *name = ballast_folder_get_name (folder, i);
      if ((by_name && !ballast_formats_claim_name (name)) || is_trace (ballast_format_of_part (NULL, name, FALSE)))
        continue;

      g_autofree char *path = ballast_folder_build_path (folder, name);
      const BallastFormat *format = ballast_format_of_file (path);
      if (ballast_formats_is_usual_name (name) || (format != NULL && !is_trace (format)))
        g_ptr_array_add (format != NULL && format->guess != NULL ? guessed : found, g_strdup (name));
    }
  drop_derived_files (found);
  if (found->len != 1)
    g_ptr_array_extend_and_steal (found, g_steal_pointer (&guessed));
  return found;
}

/* Those with nothing but a trace count unless there is exactly one other profile. */
static void
add_profile_subfolders (const BallastFolder *folder, GPtrArray *found, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) traces = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < folder->names->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const char *name = ballast_folder_get_name (folder, i);
      g_autofree char *path = ballast_folder_build_path (folder, name);
      g_autoptr (BallastFolder) subfolder = ballast_folder_open (path, NULL);
      if (subfolder == NULL)
        continue;

      g_autoptr (GPtrArray) files = NULL;
      if (ballast_format_of_folder (subfolder) == NULL)
        files = find_profile_files (subfolder, TRUE, cancellable);
      if (files == NULL || files->len > 0)
        g_ptr_array_add (found, g_strconcat (name, G_DIR_SEPARATOR_S, NULL));
      else if (ballast_format_of_traces (subfolder, NULL) != NULL)
        g_ptr_array_add (traces, g_strconcat (name, G_DIR_SEPARATOR_S, NULL));
    }
  if (found->len != 1 && ballast_format_of_traces (folder, NULL) == NULL)
    g_ptr_array_extend_and_steal (found, g_steal_pointer (&traces));
}

gboolean
ballast_folder_stands_for_trace (const BallastFolder *folder)
{
  if (ballast_format_of_folder (folder) != NULL)
    return FALSE;

  g_autoptr (GPtrArray) found = find_profile_files (folder, FALSE, NULL);
  if (found->len != 1)
    add_profile_subfolders (folder, found, NULL);
  return found->len != 1;
}

static BallastSource *
locate_lone_file (const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) head = ballast_input_read_head (path, BALLAST_HEAD_SIZE, &cause);
  const BallastFormat *format = head != NULL ? ballast_format_of_content (path, head, FALSE) : NULL;

  if (format != NULL)
    return source_for_file (format, path);
  ballast_refuse_file (path, head, cause, error);
  return NULL;
}

/* Returns NULL without an error if the folder's only profile is in a subfolder, whose path is then in @subfolder. */
static BallastSource *
locate_in_folder (const char *path, char **subfolder, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastFolder) folder = open_whole_folder (path, error);
  if (folder == NULL)
    {
      ballast_prefix_error_with_path (error, path);
      return NULL;
    }

  const BallastFormat *format = ballast_format_of_folder (folder);
  if (format != NULL)
    return source_for_folder (format, g_steal_pointer (&folder), NULL);

  g_autoptr (GPtrArray) found = find_profile_files (folder, FALSE, cancellable);
  guint n_files = found->len;
  if (n_files != 1 && subfolder != NULL)
    add_profile_subfolders (folder, found, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  if (found->len != 1 && (format = ballast_format_of_traces (folder, NULL)) != NULL)
    return source_for_folder (format, g_steal_pointer (&folder), NULL);
  if (found->len != 1)
    {
      BallastSource *around = found->len == 0 ? locate_around (path) : NULL;
      if (around == NULL)
        ballast_refuse_folder (folder, found, error);
      return around;
    }

  g_autofree char *only = g_canonicalize_filename (g_ptr_array_index (found, 0), folder->path);
  if (n_files == 1)
    return locate_lone_file (only, error);
  *subfolder = g_steal_pointer (&only);
  return NULL;
}

static BallastSource *
locate_folder (const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *subfolder = NULL;
  BallastSource *source = locate_in_folder (path, &subfolder, cancellable, error);
  if (subfolder == NULL)
    return source;

  /* The user knows the run by the folder that they opened, not by a name such as "profiles". */
  source = locate_in_folder (subfolder, NULL, cancellable, error);
  if (source != NULL && source->folder != NULL)
    {
      g_free (source->name);
      source->name = name_after_folder (source->format, path);
    }
  return source;
}

/* A file such as a README or a job's log stands for its folder's profile; what passes for a profile never does. */
static gboolean
is_bystander (const char *name, GBytes *head)
{
  gsize length = 0;
  const guint8 *data = head != NULL ? g_bytes_get_data (head, &length) : NULL;

  return head != NULL && !ballast_formats_claim_name (name) && ballast_content_identify (data, length) == NULL;
}

static BallastSource *
locate_file (const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder_path = g_path_get_dirname (path);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) head = ballast_input_read_head (path, BALLAST_HEAD_SIZE, &cause);
  const BallastFormat *format = head != NULL ? ballast_format_of_content (path, head, FALSE) : NULL;

  if (format != NULL && (format->is_part == NULL || !format->is_part (NULL, name, FALSE)))
    return source_for_file (format, path);

  g_autoptr (BallastFolder) folder = open_whole_folder (folder_path, format != NULL ? error : NULL);
  if (folder == NULL)
    {
      if (format != NULL)
        ballast_prefix_error_with_path (error, folder_path);
      else
        ballast_refuse_file (path, head, cause, error);
      return NULL;
    }

  /* A damaged part is known by its name and its neighbours, and the reader says what is wrong with it. */
  if (format == NULL)
    format = ballast_format_of_part (folder, name, FALSE);
  if (format != NULL)
    return source_for_folder (format, g_steal_pointer (&folder), path);

  if (is_bystander (name, head))
    {
      format = ballast_format_of_folder (folder);
      if (format != NULL)
        return source_for_folder (format, g_steal_pointer (&folder), NULL);

      g_autoptr (GPtrArray) found = find_profile_files (folder, TRUE, cancellable);
      if (found->len == 1 && ballast_formats_is_usual_name (g_ptr_array_index (found, 0)))
        {
          g_autofree char *only = ballast_folder_build_path (folder, g_ptr_array_index (found, 0));
          return locate_lone_file (only, error);
        }

      format = ballast_format_of_traces (folder, NULL);
      if (format != NULL && ballast_folder_stands_for_trace (folder))
        return source_for_folder (format, g_steal_pointer (&folder), NULL);

      BallastSource *around = locate_around (folder_path);
      if (around != NULL)
        return around;
    }

  ballast_refuse_file (path, head, cause, error);
  return NULL;
}

/* Takes @source. */
static BallastSource *
refuse_lone_part (BallastSource *source, const char *path, GError **error)
{
  if (source == NULL || source->folder == NULL || !ballast_portal_is_wrapper (source->folder->path))
    return source;

  ballast_refuse (
      error, path, "%s",
      _ ("This is one part of a profile, and the sandbox hides the others. Open the folder that holds it."));
  ballast_source_free (source);
  return NULL;
}

static BallastSource *
locate_standard_input (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *copy = ballast_keep_standard_input (cancellable, &cause);
  g_autoptr (GBytes) head = copy != NULL ? ballast_input_read_head (copy, BALLAST_HEAD_SIZE, &cause) : NULL;
  const BallastFormat *format = head != NULL ? ballast_format_of_content (copy, head, TRUE) : NULL;

  if (format == NULL)
    {
      ballast_refuse_file (path, head, cause, error);
      return NULL;
    }

  BallastSource *self = g_new0 (BallastSource, 1);

  *self =
      (BallastSource){ format, .file = g_steal_pointer (&copy), .path = g_strdup (path), .name = g_strdup ("stdin") };
  return self;
}

BallastSource *
ballast_locate (const char *path, GCancellable *cancellable, GError **error)
{
  struct stat status;

  if (ballast_is_standard_input (path))
    return locate_standard_input (path, cancellable, error);
  if (stat (path, &status) != 0)
    {
      ballast_fail_with_errno (error);
      ballast_prefix_error_with_path (error, path);
      return NULL;
    }

  g_autofree char *absolute = ballast_make_absolute (path, S_ISDIR (status.st_mode));
  if (S_ISDIR (status.st_mode))
    return refuse_lone_part (locate_folder (absolute, cancellable, error), absolute, error);
  if (S_ISREG (status.st_mode))
    return refuse_lone_part (locate_file (absolute, cancellable, error), absolute, error);

  ballast_refuse (error, absolute, "%s", _ ("This is a pipe, a socket or a device, not a regular file or a folder."));
  return NULL;
}

/* NULL unless exactly one has a trace. */
static char *
find_trace_subfolder (const BallastFolder *folder)
{
  g_autofree char *found = NULL;

  for (guint i = 0; i < folder->names->len; i++)
    {
      const char *name = ballast_folder_get_name (folder, i);
      g_autofree char *path = ballast_folder_build_path (folder, name);
      g_autoptr (BallastFolder) subfolder =
          ballast_format_of_part (NULL, name, FALSE) == NULL ? ballast_folder_open (path, NULL) : NULL;
      g_autoptr (GPtrArray) names = NULL;

      if (subfolder == NULL || ballast_format_of_traces (subfolder, &names) == NULL)
        continue;
      if (found != NULL)
        return NULL;
      found = ballast_folder_stands_for_trace (subfolder)
                  ? g_steal_pointer (&path)
                  : ballast_folder_build_path (subfolder, g_ptr_array_index (names, 0));
    }
  return g_steal_pointer (&found);
}

char *
ballast_locate_time_data (const char *path, const BallastSource *opened)
{
  if (is_trace (opened->format))
    return NULL;

  /* The folder that the user named may lie around the profile's own. */
  g_autofree char *named = g_file_test (path, G_FILE_TEST_IS_DIR) ? ballast_make_absolute (path, TRUE) : NULL;
  g_autoptr (BallastFolder) outer =
      named != NULL && (opened->folder == NULL || !g_str_has_prefix (named, opened->folder->path))
          ? ballast_folder_open (named, NULL)
          : NULL;
  const BallastFolder *folder = outer != NULL ? outer : opened->folder;
  g_autoptr (GPtrArray) names = NULL;

  if (folder == NULL)
    return NULL;
  if (ballast_format_of_traces (folder, &names) != NULL)
    return ballast_folder_build_path (folder, g_ptr_array_index (names, 0));

  char *trace = find_trace_subfolder (folder);
  const char *part = trace == NULL && !opened->format->has_time && opened->folder != NULL
                         ? ballast_formats_find_timed_part (opened->folder)
                         : NULL;

  return part != NULL ? ballast_folder_build_path (opened->folder, part) : trace;
}
