#include "formats/ballast-output-private.h"

#include "formats/ballast-codec-private.h"
#include "formats/ballast-input-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum
{
  BLOCK_SIZE = 1 << 18,
};

struct _BallastOutput
{
  char *path;
  char *temporary; /* NULL once nothing is left to remove */
  int descriptor;
  GCancellable *cancellable;
  GError *error;

  BallastDeflater *deflater;
  guint64 inflated_size;
  goffset file_size;
  gsize n_plain;
  guint8 plain[BLOCK_SIZE];
  guint8 packed[BLOCK_SIZE];
};

static void
fail (BallastOutput *self, int code)
{
  if (self->error == NULL)
    self->error = g_error_new_literal (G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
}

/* g_file_replace() would not do: it writes into a target that has several links, and so can leave it half written. */
BallastOutput *
ballast_output_open (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastOutput) self = g_new0 (BallastOutput, 1);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *temporary = g_build_filename (folder, ".ballast-XXXXXX", NULL);
  struct stat replaced;

  self->descriptor = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0666);
  if (self->descriptor < 0)
    {
      fail (self, errno);
      g_propagate_error (error, g_steal_pointer (&self->error));
      return NULL;
    }
  if (stat (path, &replaced) == 0)
    (void) fchmod (self->descriptor, replaced.st_mode & 0777);

  self->path = g_strdup (path);
  self->temporary = g_steal_pointer (&temporary);
  g_set_object (&self->cancellable, cancellable);
  self->deflater = ballast_deflater_new ();
  return g_steal_pointer (&self);
}

void
ballast_output_free (BallastOutput *self)
{
  if (self->descriptor >= 0)
    close (self->descriptor);
  if (self->temporary != NULL)
    g_unlink (self->temporary);
  g_free (self->temporary);
  g_free (self->path);
  g_clear_pointer (&self->deflater, ballast_deflater_free);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->error);
  g_free (self);
}

void
ballast_output_hurry (BallastOutput *self)
{
  ballast_deflater_hurry (self->deflater);
}

gboolean
ballast_output_has_stopped (BallastOutput *self)
{
  return self->error != NULL || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error);
}

static void
write_packed (BallastOutput *self, gsize length)
{
  self->file_size += (goffset) length;
  for (gsize done = 0; done < length && self->error == NULL;)
    {
      gssize written = write (self->descriptor, self->packed + done, length - done);

      if (written >= 0)
        done += written;
      else if (errno != EINTR)
        fail (self, errno);
    }
}

static void
deflate_block (BallastOutput *self, gboolean is_last)
{
  BallastCodecBuffers buffers = { self->plain, self->n_plain };
  BallastCodecStatus status = BALLAST_CODEC_GOES_ON;

  while (!ballast_output_has_stopped (self) && (is_last ? status != BALLAST_CODEC_ENDED : buffers.in_left > 0))
    {
      buffers.out = self->packed;
      buffers.out_left = sizeof self->packed;
      status = ballast_deflater_step (self->deflater, &buffers, is_last);
      if (status == BALLAST_CODEC_FAILED)
        fail (self, EINVAL);
      write_packed (self, sizeof self->packed - buffers.out_left);
    }
  self->inflated_size += self->n_plain;
  self->n_plain = 0;
}

void
ballast_output_write (BallastOutput *self, const void *data, gsize length)
{
  for (gsize done = 0; done < length;)
    {
      gsize step = MIN (length - done, sizeof self->plain - self->n_plain);

      memcpy (self->plain + self->n_plain, (const guint8 *) data + done, step);
      self->n_plain += step;
      done += step;
      if (self->n_plain == sizeof self->plain)
        deflate_block (self, FALSE);
    }
}

gboolean
ballast_output_commit (BallastOutput *self, GError **error)
{
  deflate_block (self, TRUE);
  if (self->error == NULL && self->inflated_size > ballast_get_expansion_limit (self->file_size))
    g_set_error (&self->error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                 _ ("The file would inflate to more than %u times its size, and so could not be opened."),
                 BALLAST_MAX_EXPANSION);

  /* A network file system may report a full disk only now. */
  if (self->error == NULL && fsync (self->descriptor) != 0 && errno != EINVAL)
    fail (self, errno);
  if (close (g_steal_fd (&self->descriptor)) != 0)
    fail (self, errno);
  if (!ballast_output_has_stopped (self) && g_rename (self->temporary, self->path) != 0)
    fail (self, errno);

  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  g_clear_pointer (&self->temporary, g_free);
  return TRUE;
}
