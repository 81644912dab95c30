#include "library/ballast-source-file-private.h"

#include "formats/ballast-edited-text-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>

#define MAX_MEBIBYTES 32

struct _BallastSourceFile
{
  GObject parent_instance;

  char *path;
  char *text;
  gboolean is_guess;
  gboolean is_stored;
};

G_DEFINE_FINAL_TYPE (BallastSourceFile, ballast_source_file, G_TYPE_OBJECT)

static void
ballast_source_file_finalize (GObject *object)
{
  BallastSourceFile *self = BALLAST_SOURCE_FILE (object);

  g_free (self->path);
  g_free (self->text);

  G_OBJECT_CLASS (ballast_source_file_parent_class)->finalize (object);
}

static void
ballast_source_file_class_init (BallastSourceFileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_source_file_finalize;
}

static void
ballast_source_file_init (BallastSourceFile *self)
{
}

/* The kind of file is checked before it is opened: opening a FIFO waits, and opening a device can act on it. */
static gboolean
check_regular (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  struct stat status;
  int code = stat (path, &status) != 0 ? errno : 0;

  if (code != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", name, g_strerror (code));
  else if (!S_ISREG (status.st_mode))
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED, _ ("%s is not a regular file."), name);
  else
    return TRUE;
  return FALSE;
}

/* A text view would end a line at these too, and a compiler does not. */
static void
blank_unicode_line_ends (char *text)
{
  char *out = text;

  for (const char *in = text; *in != '\0';)
    if ((guchar) *in >= 0xc0 &&
        (g_utf8_get_char (in) == 0x85 || g_utf8_get_char (in) == 0x2028 || g_utf8_get_char (in) == 0x2029))
      {
        in = g_utf8_next_char (in);
        *out++ = ' ';
      }
    else
      *out++ = *in++;
  *out = '\0';
}

BallastSourceFile *
ballast_source_file_new (const char *path, char *text, gboolean is_guess, gboolean is_stored)
{
  BallastSourceFile *self = g_object_new (BALLAST_TYPE_SOURCE_FILE, NULL);

  self->path = g_strdup (path);
  self->text = text;
  self->is_guess = is_guess;
  self->is_stored = is_stored;
  return self;
}

BallastSourceFile *
ballast_source_file_read (const char *path, gboolean is_guess, GCancellable *cancellable, GError **error)
{
  g_autofree char *bytes =
      check_regular (path, error) ? ballast_read_edited_text (path, MAX_MEBIBYTES, cancellable, error) : NULL;

  if (bytes == NULL)
    return NULL;

  char *text = g_utf8_validate (bytes, -1, NULL) ? g_steal_pointer (&bytes)
                                                 : g_convert (bytes, -1, "UTF-8", "ISO-8859-1", NULL, NULL, error);

  if (text == NULL)
    return NULL;
  blank_unicode_line_ends (text);
  return ballast_source_file_new (path, text, is_guess, FALSE);
}

/**
 * ballast_source_file_get_path:
 * @self: a source file
 *
 * Returns: (type filename): where it was found
 */
const char *
ballast_source_file_get_path (BallastSourceFile *self)
{
  g_return_val_if_fail (BALLAST_IS_SOURCE_FILE (self), NULL);

  return self->path;
}

/**
 * ballast_source_file_get_text:
 * @self: a source file
 *
 * Returns: its text as UTF-8, in which only a line feed ends a line
 */
const char *
ballast_source_file_get_text (BallastSourceFile *self)
{
  g_return_val_if_fail (BALLAST_IS_SOURCE_FILE (self), NULL);

  return self->text;
}

/**
 * ballast_source_file_is_guess:
 * @self: a source file
 *
 * Returns: whether little but its base name ties it to the profile
 */
gboolean
ballast_source_file_is_guess (BallastSourceFile *self)
{
  g_return_val_if_fail (BALLAST_IS_SOURCE_FILE (self), FALSE);

  return self->is_guess;
}

/**
 * ballast_source_file_is_stored:
 * @self: a source file
 *
 * Returns: whether it is the copy that a library keeps with the trial
 */
gboolean
ballast_source_file_is_stored (BallastSourceFile *self)
{
  g_return_val_if_fail (BALLAST_IS_SOURCE_FILE (self), FALSE);

  return self->is_stored;
}
