#include "formats/ballast-format-private.h"

#include "formats/ballast-input-private.h"
#include "formats/callgrind/ballast-callgrind-files-private.h"
#include "formats/callgrind/ballast-callgrind-reader-private.h"
#include "formats/cube/ballast-cube-reader-private.h"
#include "formats/folded/ballast-folded-ranks-private.h"
#include "formats/folded/ballast-folded-reader-private.h"
#include "formats/folded/ballast-folded-recognize-private.h"
#include "formats/hpctoolkit/ballast-hpc-db-reader-private.h"
#include "formats/hpctoolkit/ballast-hpc-xml-reader-private.h"
#include "formats/record/ballast-recording-reader-private.h"
#include "formats/record/ballast-recording-runs-private.h"
#include "formats/tau/ballast-ppk-reader-private.h"
#include "formats/tau/ballast-tau-merged-reader-private.h"
#include "formats/tau/ballast-tau-snapshot-reader-private.h"
#include "formats/tau/ballast-tau-text-reader-private.h"
#include "formats/tau/ballast-tau-trace-reader-private.h"

#include <glib/gi18n-lib.h>

static gboolean
read_ppk (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress, GCancellable *cancellable,
          GError **error)
{
  return ballast_ppk_read (source->file, builder, progress, cancellable, error);
}

static const BallastFormat formats[] = {
  {
      .id = "ppk",
      .title = N_ ("TAU packed profile"),
      .sought = N_ ("a packed profile (.ppk)"),
      .extension = ".ppk",
      .recognize = ballast_ppk_recognize,
      .read = read_ppk,
  },
  {
      .id = "tau-text",
      .title = N_ ("TAU text profile"),
      .sought = N_ ("profile.N.C.T or dump.N.C.T files, also in MULTI__ folders"),
      .recognize = ballast_tau_text_recognize,
      .recognize_folder = ballast_tau_text_recognize_folder,
      .is_part = ballast_tau_text_is_part,
      .read = ballast_tau_text_read,
  },
  {
      .id = "tau-xml",
      .title = N_ ("TAU merged profile"),
      .sought = N_ ("a merged profile (tauprofile.xml)"),
      .extension = ".xml",
      .usual_name = "tauprofile.xml",
      .recognize = ballast_tau_merged_recognize,
      .read = ballast_tau_merged_read,
  },
  {
      .id = "tau-snapshot",
      .title = N_ ("TAU snapshots"),
      .sought = N_ ("snapshot.N.C.T files"),
      .has_time = TRUE,
      .recognize = ballast_tau_snapshot_recognize,
      .recognize_folder = ballast_tau_snapshot_recognize_folder,
      .is_part = ballast_tau_snapshot_is_part,
      .read = ballast_tau_snapshot_read,
  },
  {
      .id = "tau-trace",
      .title = N_ ("TAU trace"),
      .sought = N_ ("a trace (.trc and .edf files)"),
      .has_time = TRUE,
      .recognize = ballast_tau_trace_recognize,
      .is_part = ballast_tau_trace_is_part,
      .list_traces = ballast_tau_trace_list,
      .read = ballast_tau_trace_read,
  },
  {
      .id = "hpctoolkit-v4",
      .title = N_ ("HPCToolkit database"),
      .sought = N_ ("an HPCToolkit database (meta.db)"),
      .inner_folders = { "src", "metrics" },
      .companion_ending = "cct.db",
      .recognize = ballast_hpc_db_recognize,
      .recognize_folder = ballast_hpc_db_recognize_folder,
      .is_part = ballast_hpc_db_is_part,
      .read = ballast_hpc_db_read,
  },
  {
      .id = "hpctoolkit-xml",
      .title = N_ ("HPCToolkit XML database"),
      .sought = N_ ("an older one (experiment.xml)"),
      .inner_folders = { "src" },
      .companion_ending = "db",
      .recognize = ballast_hpc_xml_recognize,
      .recognize_folder = ballast_hpc_xml_recognize_folder,
      .is_part = ballast_hpc_xml_is_part,
      .read = ballast_hpc_xml_read,
  },
  {
      .id = "cubex",
      .title = N_ ("Cube profile"),
      .sought = N_ ("a Score-P profile (.cubex)"),
      .extension = ".cubex",
      .usual_name = "profile.cubex",
      .owns_extension = TRUE,
      .recognize = ballast_cube_archive_recognize,
      .read = ballast_cube_read,
  },
  {
      .id = "recording",
      .title = N_ ("Ballast recording"),
      .sought = N_ ("a recording (.ballast files)"),
      .has_time = TRUE,
      .recognize = ballast_recording_recognize,
      .recognize_folder = ballast_recording_recognize_folder,
      .is_part = ballast_recording_is_part,
      .list_runs = ballast_recording_list_runs,
      .read = ballast_recording_read,
  },
  {
      .id = "callgrind",
      .title = N_ ("Callgrind profile"),
      .sought = N_ ("callgrind.out files"),
      .recognize = ballast_callgrind_recognize,
      .claims_name = ballast_callgrind_claims_name,
      .recognize_folder = ballast_callgrind_recognize_folder,
      .is_part = ballast_callgrind_is_part,
      .list_parts = ballast_callgrind_list_parts,
      .list_siblings = ballast_callgrind_list_siblings,
      .read = ballast_callgrind_read,
  },
  /* Nothing marks it, so it stays last. */
  {
      .id = "folded",
      .title = N_ ("Folded stacks"),
      .sought = N_ ("folded stacks (lines such as “main;solve 12”)"),
      .guess = ballast_folded_recognize,
      .claims_name = ballast_folded_claims_name,
      .recognize_folder = ballast_folded_recognize_folder,
      .list_parts = ballast_folded_list_parts,
      .read = ballast_folded_read,
  },
};

const BallastFormat *
ballast_format_of_extension (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (g_str_has_suffix (lower, ".gz"))
    lower[strlen (lower) - strlen (".gz")] = '\0';
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].owns_extension && g_str_has_suffix (lower, formats[i].extension))
      return &formats[i];
  return NULL;
}

const BallastFormat *
ballast_format_of_content (const char *path, GBytes *head, gboolean is_expected)
{
  gsize length = 0;
  const guint8 *data = g_bytes_get_data (head, &length);

  for (guint i = 0; length > 0 && i < G_N_ELEMENTS (formats); i++)
    if (formats[i].guess != NULL ? formats[i].guess (path, head, is_expected) : formats[i].recognize (data, length))
      return &formats[i];
  return ballast_format_of_extension (path);
}

const BallastFormat *
ballast_format_of_file (const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;

  g_autoptr (GBytes) head = ballast_input_read_head (path, BALLAST_HEAD_SIZE, NULL);
  return head != NULL ? ballast_format_of_content (path, head, FALSE) : NULL;
}

const BallastFormat *
ballast_format_of_folder (const BallastFolder *folder)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].recognize_folder != NULL && formats[i].recognize_folder (folder))
      return &formats[i];
  return NULL;
}

const BallastFormat *
ballast_format_of_traces (const BallastFolder *folder, GPtrArray **names)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (GPtrArray) found = formats[i].list_traces != NULL ? formats[i].list_traces (folder) : NULL;

      if (found == NULL || found->len == 0)
        continue;
      if (names != NULL)
        *names = g_steal_pointer (&found);
      return &formats[i];
    }
  return NULL;
}

const char *
ballast_formats_find_timed_part (const BallastFolder *folder)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      const BallastFormat *format = &formats[i];

      if (!format->has_time || format->recognize_folder == NULL || !format->recognize_folder (folder))
        continue;

      /* Only the content tells snapshot.0.0.0 from profile.0.0.0, and the former sorts last. */
      for (guint j = folder->names->len; j-- > 0;)
        {
          const char *name = ballast_folder_get_name (folder, j);
          g_autofree char *path = ballast_folder_build_path (folder, name);

          if (format->is_part (NULL, name, FALSE) && ballast_format_of_file (path) == format)
            return name;
        }
    }
  return NULL;
}

const BallastFormat *
ballast_format_of_part (const BallastFolder *folder, const char *name, gboolean is_folder)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].is_part != NULL && formats[i].is_part (folder, name, is_folder))
      return &formats[i];
  return NULL;
}

/* Of @format or, if that is NULL, of any. */
gboolean
ballast_formats_is_inner_folder (const BallastFormat *format, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    for (guint j = 0; j < G_N_ELEMENTS (formats[i].inner_folders); j++)
      if ((format == NULL || format == &formats[i]) && g_strcmp0 (formats[i].inner_folders[j], name) == 0)
        return TRUE;
  return FALSE;
}

/* Whether the name says that the file is meant as a profile of its own. */
gboolean
ballast_formats_claim_name (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if ((formats[i].extension != NULL && g_str_has_suffix (lower, formats[i].extension)) ||
        (formats[i].claims_name != NULL && formats[i].claims_name (name)))
      return TRUE;
  return g_str_has_suffix (lower, ".gz");
}

gboolean
ballast_formats_is_usual_name (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      const char *usual = formats[i].usual_name;
      if (usual == NULL || g_ascii_strncasecmp (name, usual, strlen (usual)) != 0)
        continue;

      const char *rest = name + strlen (usual);
      if (*rest == '\0' || g_ascii_strcasecmp (rest, ".gz") == 0)
        return TRUE;
    }
  return FALSE;
}

char *
ballast_formats_describe (void)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    g_string_append_printf (list, "%s%s", i > 0 ? "; " : "", _ (formats[i].sought));
  return g_strdup_printf (_ ("Ballast looked for: %s."), list->str);
}

const char *
ballast_formats_get_title (const char *id)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (formats[i].id, id))
      return _ (formats[i].title);
  return g_intern_string (id);
}
