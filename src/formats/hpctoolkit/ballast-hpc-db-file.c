#include "formats/hpctoolkit/ballast-hpc-db-file-private.h"

#include "formats/ballast-text-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEADER_SIZE 16
#define FOOTER_SIZE 8
#define MAJOR_VERSION 4

/* Texts that overlap would let a small file stand for any amount of them. */
#define MAX_TEXT_EXPANSION 16

static const struct
{
  const char *name;
  const char *header;
  const char *footer;
} kinds[] = {
  [BALLAST_HPC_META_DB] = { "meta.db", BALLAST_HPC_DB_MAGIC "meta", "_meta.db" },
  [BALLAST_HPC_PROFILE_DB] = { "profile.db", BALLAST_HPC_DB_MAGIC "prof", "_prof.db" },
  [BALLAST_HPC_CCT_DB] = { "cct.db", BALLAST_HPC_DB_MAGIC "ctxt", "__ctx.db" },
};

struct _BallastHpcDbFile
{
  BallastHpcDbKind kind;
  int descriptor;
  GMappedFile *mapped;
  guint8 *copy;
  struct timespec modified;
  const guint8 *data;
  guint64 size;
  guint64 text_size; /* of all strings that were asked for */

  /* Atomic. */
  int checked_at;
  gboolean has_changed;
};

char *
ballast_hpc_db_find (const BallastFolder *folder, BallastHpcDbKind kind)
{
  for (guint i = 0; i < folder->names->len; i++)
    if (g_ascii_strcasecmp (ballast_folder_get_name (folder, i), kinds[kind].name) == 0)
      return ballast_folder_build_path (folder, ballast_folder_get_name (folder, i));
  return NULL;
}

void
ballast_hpc_db_file_free (BallastHpcDbFile *self)
{
  g_clear_pointer (&self->mapped, g_mapped_file_unref);
  g_free (self->copy);
  if (self->descriptor >= 0)
    close (self->descriptor);
  g_free (self);
}

static gboolean
copy (BallastHpcDbFile *self, gsize size, GError **error)
{
  self->data = self->copy = g_malloc (size);
  while (self->size < size)
    {
      gssize length = read (self->descriptor, self->copy + self->size, size - self->size);

      if (length < 0)
        return ballast_fail_with_errno (error);
      if (length == 0)
        break;
      self->size += length;
    }
  return TRUE;
}

static gboolean
load (BallastHpcDbFile *self, const char *path, gsize copy_limit, GError **error)
{
  struct stat status;

  self->descriptor = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (self->descriptor < 0 || fstat (self->descriptor, &status) != 0)
    return ballast_fail_with_errno (error);
  if (status.st_size > 0 && (guint64) status.st_size <= copy_limit)
    return copy (self, status.st_size, error);

  self->modified = status.st_mtim;
  self->mapped = g_mapped_file_new_from_fd (self->descriptor, FALSE, error);
  if (self->mapped == NULL)
    return FALSE;
  self->data = (const guint8 *) g_mapped_file_get_contents (self->mapped);
  self->size = g_mapped_file_get_length (self->mapped);
  return TRUE;
}

static gboolean
check_frame (BallastHpcDbFile *self, GError **error)
{
  const char *header = kinds[self->kind].header;
  guint version = self->size >= HEADER_SIZE ? self->data[strlen (header)] : MAJOR_VERSION;

  if (self->size > 0 && memcmp (self->data, header, MIN (self->size, strlen (header))) != 0)
    g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED,
                         _ ("The file does not start as HPCToolkit starts it. It is damaged or compressed."));
  else if (version != MAJOR_VERSION)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
                 _ ("The file is of version %u, and only version %u can be read."), version, MAJOR_VERSION);
  else if (self->size < HEADER_SIZE + FOOTER_SIZE ||
           memcmp (self->data + self->size - FOOTER_SIZE, kinds[self->kind].footer, FOOTER_SIZE) != 0)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("The file is cut off after %'llu bytes."),
                 (unsigned long long) self->size);
  else
    return TRUE;
  return FALSE;
}

BallastHpcDbFile *
ballast_hpc_db_file_open (const BallastFolder *folder, BallastHpcDbKind kind, gsize copy_limit, GError **error)
{
  g_autofree char *path = ballast_hpc_db_find (folder, kind);
  g_autoptr (BallastHpcDbFile) self = g_new0 (BallastHpcDbFile, 1);

  self->kind = kind;
  self->descriptor = -1;
  if (path == NULL)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED,
                 _ ("The database lacks its %s, and cannot be read without it."), kinds[kind].name);
  else if (!load (self, path, copy_limit, error) || !check_frame (self, error))
    g_prefix_error (error, "%s: ", kinds[kind].name);
  else
    return g_steal_pointer (&self);
  return NULL;
}

guint64
ballast_hpc_db_file_get_size (const BallastHpcDbFile *self)
{
  return self->size;
}

gboolean
ballast_hpc_db_file_is_intact (BallastHpcDbFile *self)
{
  if (self->copy != NULL)
    return TRUE;

  int now = (int) (g_get_monotonic_time () / G_TIME_SPAN_MILLISECOND % G_MAXINT);
  struct stat status;

  if (g_atomic_int_get (&self->checked_at) != now)
    {
      if (fstat (self->descriptor, &status) != 0 || (guint64) status.st_size != self->size ||
          status.st_mtim.tv_sec != self->modified.tv_sec || status.st_mtim.tv_nsec != self->modified.tv_nsec)
        g_atomic_int_set (&self->has_changed, TRUE);
      g_atomic_int_set (&self->checked_at, now);
    }
  return !g_atomic_int_get (&self->has_changed);
}

gboolean
ballast_hpc_db_file_fail (const BallastHpcDbFile *self, guint64 offset, GError **error)
{
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED,
               _ ("%s: The file is damaged: what it keeps at byte %llu does not fit there."), kinds[self->kind].name,
               (unsigned long long) offset);
  return FALSE;
}

const guint8 *
ballast_hpc_db_file_get (const BallastHpcDbFile *self, guint64 offset, guint64 size, GError **error)
{
  guint64 end = self->size - FOOTER_SIZE;

  if (offset >= HEADER_SIZE && offset <= end && size <= end - offset)
    return self->data + offset;
  ballast_hpc_db_file_fail (self, offset, error);
  return NULL;
}

/* The header has each section's size, then its offset. */
const guint8 *
ballast_hpc_db_file_get_section (const BallastHpcDbFile *self, guint place, guint64 size, GError **error)
{
  const guint8 *entry = ballast_hpc_db_file_get (self, place, 16, error);

  return entry != NULL ? ballast_hpc_db_file_get (self, ballast_hpc_u64 (entry + 8), size, error) : NULL;
}

const char *
ballast_hpc_db_file_get_string (BallastHpcDbFile *self, guint64 offset, GError **error)
{
  const guint8 *start = ballast_hpc_db_file_get (self, offset, 1, error);
  const guint8 *end = start != NULL ? memchr (start, '\0', self->size - offset) : NULL;

  self->text_size += end != NULL ? end - start : 0;
  if (start != NULL && (end == NULL || self->text_size > MAX_TEXT_EXPANSION * self->size))
    {
      ballast_hpc_db_file_fail (self, offset, error);
      return NULL;
    }
  return (const char *) start;
}

gboolean
ballast_hpc_db_file_get_array (const BallastHpcDbFile *self, guint64 offset, guint64 count, guint stride, guint size,
                               BallastHpcArray *array, GError **error)
{
  *array = (BallastHpcArray){ self->data, 0, size };
  if (count == 0)
    return TRUE;
  if (stride < size || count > self->size / stride)
    return ballast_hpc_db_file_fail (self, offset, error);

  const guint8 *first = ballast_hpc_db_file_get (self, offset, count * stride, error);

  if (first != NULL)
    *array = (BallastHpcArray){ first, count, stride };
  return first != NULL;
}
