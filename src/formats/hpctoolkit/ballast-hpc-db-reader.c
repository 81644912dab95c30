/* HPCToolkit's databases since 2022, of version 4: meta.db, profile.db and cct.db. */

#include "formats/hpctoolkit/ballast-hpc-db-reader-private.h"

#include "formats/hpctoolkit/ballast-hpc-db-tree-private.h"
#include "formats/hpctoolkit/ballast-hpc-total-private.h"
#include "formats/hpctoolkit/ballast-hpc-xml-reader-private.h"

#include <glib/gi18n-lib.h>

#define GLOBAL_CONTEXT 0

gboolean
ballast_hpc_db_recognize (const guint8 *head, gsize length)
{
  gsize magic_length = strlen (BALLAST_HPC_DB_MAGIC);

  return length >= magic_length + 4 && memcmp (head, BALLAST_HPC_DB_MAGIC, magic_length) == 0 &&
         (memcmp (head + magic_length, "meta", 4) == 0 || memcmp (head + magic_length, "prof", 4) == 0);
}

static gboolean
is_recognized (const char *path)
{
  const BallastFormat *format = path != NULL ? ballast_format_of_file (path) : NULL;

  return format != NULL && format->read == ballast_hpc_db_read;
}

/* Other programs use these names too. For a while, HPCToolkit wrote a profile.db beside an experiment.xml. */
gboolean
ballast_hpc_db_recognize_folder (const BallastFolder *folder)
{
  g_autofree char *meta = ballast_hpc_db_find (folder, BALLAST_HPC_META_DB);
  g_autofree char *profiles = ballast_hpc_db_find (folder, BALLAST_HPC_PROFILE_DB);

  return is_recognized (meta) ||
         (is_recognized (profiles) && (meta != NULL || !ballast_hpc_xml_recognize_folder (folder)));
}

gboolean
ballast_hpc_db_is_part (const BallastFolder *folder, const char *name, gboolean is_folder)
{
  return !is_folder && (g_ascii_strcasecmp (name, "meta.db") == 0 || g_ascii_strcasecmp (name, "profile.db") == 0) &&
         (folder == NULL || ballast_hpc_db_recognize_folder (folder));
}

static gboolean
read_general (BallastHpcDbFile *meta, BallastTrialBuilder *builder, GError **error)
{
  static const char *const names[] = { "Title", "Description" };
  const guint8 *section = ballast_hpc_db_file_get_section (meta, 0x10, 8 * G_N_ELEMENTS (names), error);

  for (guint i = 0; section != NULL && i < G_N_ELEMENTS (names); i++)
    {
      guint64 offset = ballast_hpc_u64 (section + 8 * i);
      const char *text = offset != 0 ? ballast_hpc_db_file_get_string (meta, offset, error) : "";

      if (text == NULL)
        return FALSE;

      /* hpcprof leaves a note to its own authors here. */
      if (*text != '\0' && !g_str_has_prefix (text, "TODO"))
        ballast_trial_builder_add_metadata (builder, BALLAST_NONE, names[i], text);
    }
  return section != NULL;
}

gboolean
ballast_hpc_db_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                     GCancellable *cancellable, GError **error)
{
  if (source->folder == NULL)
    {
      g_set_error_literal (
          error, BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE,
          _ ("The file is a part of an HPCToolkit database. It must lie in the database’s folder, under the name meta.db or profile.db."));
      return FALSE;
    }

  g_autoptr (BallastHpcDbFile) meta =
      ballast_hpc_db_file_open (source->folder, BALLAST_HPC_META_DB, source->copy_limit, error);
  if (meta == NULL || !read_general (meta, builder, error))
    return FALSE;

  g_autoptr (GArray) ids = ballast_hpc_db_read_metrics (meta, source->folder->path, builder, error);
  BallastHpcProfiles *profiles =
      ids != NULL ? ballast_hpc_profiles_open (source->folder, meta, source->copy_limit, error) : NULL;
  if (profiles == NULL)
    return FALSE;

  g_autoptr (BallastHpcDbValues) values = ballast_hpc_db_values_new (profiles, ids);
  g_autoptr (BallastHpcCode) code = ballast_hpc_code_new (builder);
  guint total = ballast_hpc_db_values_add_slot (values, builder, GLOBAL_CONTEXT, BALLAST_KIND_MODULE);
  if (!ballast_hpc_db_read_tree (meta, code, values, builder, progress, cancellable, error))
    return FALSE;

  const GArray *threads = ballast_hpc_profiles_get_threads (profiles);
  gboolean lacks_threads =
      ballast_hpc_profiles_left_some_out (profiles) || ballast_hpc_db_values_miss_sums (values, total);

  if (!ballast_hpc_profiles_have_summary (profiles))
    ballast_trial_builder_add_notice (
        builder, "%s",
        _ ("The database lacks its profile.db, which tells the threads apart. The sums are those of cct.db."));
  else if (threads->len == 0)
    ballast_trial_builder_add_notice (
        builder, "%s", _ ("The database lacks its per-thread values, so single threads cannot be shown."));
  else if (lacks_threads)
    ballast_hpc_threads_notice_missing (threads, builder);

  ballast_hpc_threads_add_to_trial (threads, builder);
  ballast_hpc_set_values (builder, BALLAST_VALUES (values), total, lacks_threads);
  ballast_trial_builder_set_has_unread_trace (builder, ballast_folder_has_name_ending (source->folder, "trace.db"));
  return ballast_hpc_code_finish (code, source->folder->path, error);
}
