#include "library/ballast-saved-file-private.h"

#include "formats/ballast-edited-text-private.h"
#include "library/ballast-file-paths-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/file.h>
#include <unistd.h>

#define FORMAT_VERSION 1
#define MAX_MEBIBYTES 16

gpointer
ballast_saved_file_fail (const char *path, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *text = g_utf8_make_valid (cause, -1);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED,
               _ ("%1$s is damaged, and was left as it is. Mend it, or remove it to start anew. The cause: %2$s"), name,
               text);
  return NULL;
}

/* GKeyFile would take blanks after a list for one more entry. Our own lines end in none. */
static void
strip_line_ends (char *text)
{
  char *out = text;

  for (const char *in = text; *in != '\0'; *out++ = *in++)
    while (*in == '\n' && out > text && (out[-1] == ' ' || out[-1] == '\t'))
      out--;
  *out = '\0';
  g_strchomp (text);
}

static char *
read_text (const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = ballast_read_edited_text (path, MAX_MEBIBYTES, NULL, &cause);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return g_strdup ("");
  if (text != NULL ? !g_utf8_validate (text, -1, NULL)
                   : g_error_matches (cause, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED))
    return ballast_saved_file_fail (path, _ ("It is not UTF-8 text."), error);
  if (text == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    strip_line_ends (text);
  return g_steal_pointer (&text);
}

GKeyFile *
ballast_saved_file_read (const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = read_text (path, error);

  if (text == NULL)
    return NULL;
  if (*text == '\0')
    g_key_file_set_integer (file, "Ballast", "version", FORMAT_VERSION);
  else if (!g_key_file_load_from_data (file, text, strlen (text),
                                       G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, &cause))
    return ballast_saved_file_fail (path, cause->message, error);

  int version = g_key_file_get_integer (file, "Ballast", "version", NULL);

  if (version < 1)
    return ballast_saved_file_fail (path, _ ("It does not state its version."), error);
  if (version > FORMAT_VERSION)
    {
      g_autofree char *name = g_filename_display_name (path);

      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
                   _ ("%1$s is from a newer release of Ballast, and was left as it is. It has version %2$d, and this "
                      "release reads version %3$d."),
                   name, version, FORMAT_VERSION);
      return NULL;
    }
  return g_steal_pointer (&file);
}

void
ballast_saved_change_free (BallastSavedChange *self)
{
  if (self->lock >= 0)
    close (self->lock);
  g_clear_pointer (&self->file, g_key_file_unref);
  g_free (self->path);
  g_free (self);
}

static gboolean
take_lock (BallastSavedChange *self)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *lock_path = g_strconcat (self->path, ".lock", NULL);

  if (g_mkdir_with_parents (folder, 0700) != 0 ||
      (self->lock = open (lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)) < 0)
    return FALSE;

  /* Some cluster file systems have no locks. The file is still replaced whole there. */
  return TEMP_FAILURE_RETRY (flock (self->lock, LOCK_EX)) == 0 || errno == ENOSYS || errno == ENOLCK;
}

BallastSavedChange *
ballast_saved_change_begin (const char *path, GError **error)
{
  g_autoptr (BallastSavedChange) self = g_new (BallastSavedChange, 1);

  *self = (BallastSavedChange){ -1, ballast_resolve_path (path) };
  if (!take_lock (self))
    {
      int code = errno;
      g_autofree char *name = g_filename_display_name (path);

      g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), _ ("%1$s cannot be written: %2$s"), name,
                   g_strerror (code));
      return NULL;
    }

  self->file = ballast_saved_file_read (path, error);
  return self->file != NULL ? g_steal_pointer (&self) : NULL;
}

gboolean
ballast_saved_change_commit (BallastSavedChange *self, GError **error)
{
  gsize length = 0;
  g_autofree char *text = g_key_file_to_data (self->file, &length, NULL);
  g_autofree char *name = g_filename_display_name (self->path);

  if (length <= MAX_MEBIBYTES << 20)
    return g_file_set_contents (self->path, text, (gssize) length, error);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
               _ ("Nothing was saved: %1$s would grow past its limit of %2$d MiB."), name, MAX_MEBIBYTES);
  return FALSE;
}
