#include "fuzz/bundle.h"

#include "formats/ballast-archive-private.h"
#include "formats/ballast-folder-private.h"
#include "formats/ballast-input-private.h"

#include <fcntl.h>
#include <unistd.h>

#define MARK "\n@@@ "
#define MARK_LENGTH (sizeof MARK - 1)
#define MAX_NAME 200

static void
clear_file (gpointer data)
{
  BundleFile *file = data;

  g_free (file->name);
  g_byte_array_unref (file->content);
}

GArray *
bundle_new (void)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (BundleFile));

  g_array_set_clear_func (files, clear_file);
  return files;
}

void
bundle_take (GArray *files, char *name, GByteArray *content)
{
  BundleFile file = { NULL, content };

  file.name = name;
  g_array_append_val (files, file);
}

static void
add_file (GArray *files, const void *name, gsize name_length, const guint8 *start, const guint8 *end)
{
  g_autofree char *text = g_strndup (name, MIN (name_length, MAX_NAME));

  if (text[0] != '\0' && text[0] != '/' && strstr (text, "..") == NULL)
    bundle_take (files, g_steal_pointer (&text), g_byte_array_append (g_byte_array_new (), start, end - start));
}

static const guint8 *
find_or_end (const guint8 *start, const guint8 *end, const char *text)
{
  const guint8 *found = start < end ? memmem (start, end - start, text, strlen (text)) : NULL;

  return found != NULL ? found : end;
}

GArray *
bundle_split (const guint8 *data, gsize size, const char *first_name)
{
  GArray *files = bundle_new ();
  const guint8 *end = data + size;
  const guint8 *name = data + MIN (size, MARK_LENGTH - 1);

  if (size < MARK_LENGTH || memcmp (data, &MARK[1], MARK_LENGTH - 1) != 0)
    {
      const guint8 *mark = find_or_end (data, end, MARK);

      add_file (files, first_name, strlen (first_name), data, mark);
      name = mark < end ? mark + MARK_LENGTH : end;
    }
  while (name < end)
    {
      const guint8 *name_end = find_or_end (name, end, "\n");
      const guint8 *content = name_end < end ? name_end + 1 : end;
      const guint8 *mark = find_or_end (content, end, MARK);

      add_file (files, name, name_end - name, content, mark);
      name = mark < end ? mark + MARK_LENGTH : end;
    }
  return files;
}

GByteArray *
bundle_join (const GArray *files)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < files->len; i++)
    {
      const BundleFile *file = &g_array_index (files, BundleFile, i);

      g_string_append_printf (text, "%s%s\n", &MARK[i == 0], file->name);
      g_string_append_len (text, (const char *) file->content->data, file->content->len);
    }
  return g_bytes_unref_to_array (g_string_free_to_bytes (text));
}

GByteArray *
bundle_read_file (const char *path, gboolean inflates)
{
  g_autoptr (GError) error = NULL;
  char *content = NULL;
  gsize length = 0;

  if (inflates)
    {
      GBytes *head = ballast_input_read_head (path, 1 << 20, &error);

      g_assert_no_error (error);
      return g_bytes_unref_to_array (head);
    }
  g_file_get_contents (path, &content, &length, &error);
  g_assert_no_error (error);
  return g_byte_array_new_take ((guint8 *) content, length);
}

GArray *
bundle_read_folder (const char *folder)
{
  GArray *files = bundle_new ();
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (folders, g_strdup (folder));
  for (guint i = 0; i < folders->len; i++)
    {
      g_autoptr (BallastFolder) listing = ballast_folder_open (folders->pdata[i], NULL);

      for (guint j = 0; listing != NULL && j < listing->names->len; j++)
        {
          g_autofree char *path = ballast_folder_build_path (listing, ballast_folder_get_name (listing, j));

          if (g_file_test (path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add (folders, g_steal_pointer (&path));
          else
            bundle_take (files, g_strdup (path + strlen (folder) + 1), bundle_read_file (path, FALSE));
        }
    }
  return files;
}

/* A bundle may use one name for a file and for a folder. The later of the two is then not written. */
void
bundle_write_file (const char *path, const void *data, gsize size)
{
  int descriptor = open (path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

  if (descriptor < 0)
    return;
  if (size > 0 && write (descriptor, data, size) != (gssize) size)
    g_error ("Cannot write %s", path);
  close (descriptor);
}

void
bundle_write_folder (const GArray *files, const char *folder)
{
  ballast_remove_unpacked (folder);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  for (guint i = 0; i < files->len; i++)
    {
      const BundleFile *file = &g_array_index (files, BundleFile, i);
      g_autofree char *path = g_build_filename (folder, file->name, NULL);
      g_autofree char *parent = g_path_get_dirname (path);

      if (g_mkdir_with_parents (parent, 0700) == 0)
        bundle_write_file (path, file->content->data, file->content->len);
    }
}
