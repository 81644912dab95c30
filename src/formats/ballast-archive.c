#include "formats/ballast-archive-private.h"

#include "formats/ballast-archive-reader-private.h"
#include "formats/ballast-input-private.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <limits.h>
#include <unistd.h>

#define MAX_BYTES ((guint64) 100 * 1000 * 1000 * 1000)

enum
{
  MAX_ENTRIES = 2000000,
  MAX_OPEN_FOLDERS = 16,
};

typedef struct
{
  BallastArchiveReader *reader;
  const char *folder;
  BallastAllowance *allowance;
  GHashTable *links; /* the targets of symbolic links by their paths; none is made while entries are written */
  GPtrArray *left_out;
  GCancellable *cancellable;
} Unpacking;

BallastAllowance
ballast_archive_get_allowance (const char *path)
{
  GStatBuf status;
  guint64 bytes = ballast_get_expansion_limit (g_stat (path, &status) == 0 ? status.st_size : 0);

  return (BallastAllowance){ MIN (bytes, MAX_BYTES), MAX_ENTRIES };
}

gboolean
ballast_archive_fail_writing (GError **error)
{
  int cause = errno;
  g_autofree char *place = g_filename_display_name (g_get_tmp_dir ());

  if (cause == ENAMETOOLONG)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                 _ ("The archive has a name of more than %1$d bytes, or a path of more than %2$'d."), NAME_MAX,
                 PATH_MAX - 1);
  else
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause),
                 _ ("The archive cannot be unpacked in %1$s: %2$s. TMPDIR chooses another place."), place,
                 g_strerror (cause));
  return FALSE;
}

gboolean
ballast_allowance_check (const BallastAllowance *self, guint64 bytes, GError **error)
{
  if (bytes <= self->bytes)
    return TRUE;

  g_autofree char *most = g_format_size (MAX_BYTES);
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
               _ ("The archive unpacks to more than %1$s, or to more than %2$u times its size. If you trust it, unpack "
                  "it yourself and import the folder."),
               most, BALLAST_MAX_EXPANSION);
  return FALSE;
}

static gboolean
take_bytes (Unpacking *self, gint64 bytes, GError **error)
{
  if (!ballast_allowance_check (self->allowance, MAX (bytes, 0), error))
    return FALSE;
  self->allowance->bytes -= MAX (bytes, 0);
  return TRUE;
}

static gboolean
take_entry (Unpacking *self, GError **error)
{
  if (self->allowance->entries == 0)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                   _ ("The archive has more than %u entries. Unpack it yourself and import the folder."), MAX_ENTRIES);
      return FALSE;
    }
  self->allowance->entries--;
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

/* Where an entry of this name goes, or NULL if that could be outside the folder. A leading slash counts for nothing. */
static char *
place_entry (Unpacking *self, const char *name)
{
  g_auto (GStrv) parts = name != NULL ? g_strsplit (name, "/", -1) : NULL;

  if (parts == NULL || g_strv_contains ((const char *const *) parts, ".."))
    return NULL;
  return g_canonicalize_filename (name + strspn (name, "/"), self->folder);
}

/* Each counts as an entry, since one name can ask for thousands. */
static gboolean
make_folders_around (Unpacking *self, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  GStatBuf status;

  if (g_stat (folder, &status) == 0)
    return TRUE;
  if (errno != ENOENT)
    return ballast_archive_fail_writing (error);

  for (const char *slash = path + strlen (self->folder); (slash = strchr (slash + 1, '/')) != NULL;)
    {
      g_autofree char *outer = g_strndup (path, slash - path);
      gboolean is_new = g_mkdir (outer, 0700) == 0;

      if (!is_new && errno != EEXIST)
        return ballast_archive_fail_writing (error);
      if (is_new && !take_entry (self, error))
        return FALSE;
    }
  return TRUE;
}

/* Of two entries with one name the later counts, as in an archive that was appended to. */
static gboolean
make_room (Unpacking *self, const char *path, GError **error)
{
  g_hash_table_remove (self->links, path);
  return make_folders_around (self, path, error) &&
         (g_unlink (path) == 0 || errno == ENOENT || ballast_archive_fail_writing (error));
}

/* A sparse file may end in a hole, of which no block tells. */
static gboolean
copy_data (Unpacking *self, struct archive_entry *entry, int file, GError **error)
{
  gint64 size = 0;

  for (BallastArchiveBlock block = { 0 }; !block.is_end;)
    {
      if (!ballast_archive_reader_read (self->reader, &block, error))
        return FALSE;

      gint64 end = block.offset + (gint64) block.length;

      if (block.is_end)
        end = archive_entry_sparse_count (entry) > 0 ? archive_entry_size (entry) : size;
      if (!take_bytes (self, MAX (end - size, (gint64) block.length), error))
        return FALSE;
      size = MAX (size, end);
      for (gssize done = 0, written = 0; (gsize) done < block.length; done += written)
        if ((written = pwrite (file, (const char *) block.data + done, block.length - done, block.offset + done)) < 0)
          return ballast_archive_fail_writing (error);
    }
  return archive_entry_sparse_count (entry) == 0 || ftruncate (file, size) == 0 || ballast_archive_fail_writing (error);
}

static gboolean
write_file (Unpacking *self, struct archive_entry *entry, const char *path, GError **error)
{
  int file = open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0)
    return ballast_archive_fail_writing (error);

  gboolean is_copied = copy_data (self, entry, file, error);
  gboolean is_closed = close (file) == 0;
  return is_copied && (is_closed || ballast_archive_fail_writing (error));
}

/* A further name of a file is read like a copy, and so counts like one. */
static gboolean
take_file (Unpacking *self, const char *path, GError **error)
{
  GStatBuf status;

  return g_stat (path, &status) != 0 || !S_ISREG (status.st_mode) || take_bytes (self, status.st_size, error);
}

static gboolean
unpack_entry (Unpacking *self, struct archive_entry *entry, GError **error)
{
  const char *name = archive_entry_pathname (entry);
  g_autofree char *path = place_entry (self, name);
  /* Tar keeps a file that has two names once, and refers to it under the second. */
  const char *first_name = archive_entry_hardlink (entry);
  g_autofree char *original = place_entry (self, first_name);
  gboolean is_placed = path != NULL && !g_str_equal (path, self->folder);

  if (!ballast_allowance_check (self->allowance, MAX (archive_entry_size (entry), 0), error))
    return FALSE;
  if (is_placed && first_name == NULL && archive_entry_filetype (entry) == AE_IFREG)
    return make_room (self, path, error) && write_file (self, entry, path, error);

  /* Passing over an entry inflates it too. Folders are made for the files in them. */
  if (!take_bytes (self, archive_entry_size (entry), error))
    return FALSE;
  if (path != NULL && (archive_entry_filetype (entry) == AE_IFDIR || g_strcmp0 (path, original) == 0))
    return TRUE;
  if (is_placed && original != NULL && g_file_test (original, G_FILE_TEST_IS_REGULAR))
    return take_file (self, original, error) && make_room (self, path, error) &&
           (link (original, path) == 0 || ballast_archive_fail_writing (error));

  const char *target = original != NULL ? g_hash_table_lookup (self->links, original) : archive_entry_symlink (entry);

  if (!is_placed || target == NULL || strlen (target) >= PATH_MAX)
    g_ptr_array_add (self->left_out, g_strdup (path ?: ""));
  else if (take_bytes (self, (gint64) strlen (target), error) && make_room (self, path, error))
    g_hash_table_insert (self->links, g_steal_pointer (&path), g_strdup (target));
  else
    return FALSE;
  return TRUE;
}

static gboolean
unpack_entries (Unpacking *self, GError **error)
{
  for (struct archive_entry *entry = NULL; ballast_archive_reader_next (self->reader, self->allowance, &entry, error);)
    {
      if (entry == NULL)
        return ballast_archive_reader_finish (self->reader, self->allowance, error);
      if (!take_entry (self, error) || !unpack_entry (self, entry, error))
        break;
    }
  return FALSE;
}

static gboolean
lies_in (const char *path, const char *folder)
{
  return path != NULL && folder != NULL && g_str_has_prefix (path, folder) &&
         (path[strlen (folder)] == '/' || path[strlen (folder)] == '\0');
}

/*
 * The folders around each link were made as real ones, so no link can lead another elsewhere. Where a chain of them
 * ends, only the system knows: all are made, and those that end outside are removed.
 */
static gboolean
make_links (Unpacking *self, GError **error)
{
  g_autoptr (GPtrArray) made = g_ptr_array_new ();
  g_autofree char *root = realpath (self->folder, NULL);
  GHashTableIter links;

  g_hash_table_iter_init (&links, self->links);
  for (gpointer path = NULL, target = NULL; g_hash_table_iter_next (&links, &path, &target);)
    {
      g_autofree char *parent = g_path_get_dirname (path);
      g_autofree char *aim = g_canonicalize_filename (target, parent);

      if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
        return FALSE;
      if (!g_path_is_absolute (target) && lies_in (aim, self->folder) && symlink (target, path) == 0)
        g_ptr_array_add (made, path);
      else
        g_ptr_array_add (self->left_out, g_strdup (path));
    }

  for (guint i = 0; i < made->len; i++)
    {
      g_autofree char *end = realpath (made->pdata[i], NULL);

      if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
        return FALSE;
      if (lies_in (end, root))
        {
          if (!take_file (self, end, error))
            return FALSE;
        }
      else if (g_unlink (made->pdata[i]) == 0)
        g_ptr_array_add (self->left_out, g_strdup (made->pdata[i]));
      else
        return ballast_archive_fail_writing (error);
    }
  return TRUE;
}

gboolean
ballast_archive_unpack (const char *path, const char *folder, BallastAllowance *allowance, GPtrArray *left_out,
                        BallastProgress *progress, GCancellable *cancellable, GError **error)
{
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return ballast_archive_fail_writing (error);

  g_autoptr (BallastArchiveReader) reader = ballast_archive_reader_open (path, progress, cancellable, error);
  g_autoptr (GHashTable) links = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Unpacking self = { reader, folder, allowance, links, left_out, cancellable };

  return reader != NULL && unpack_entries (&self, error) && make_links (&self, error);
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  (void) remove (path);
  return 0;
}

void
ballast_remove_unpacked (const char *folder)
{
  nftw (folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
