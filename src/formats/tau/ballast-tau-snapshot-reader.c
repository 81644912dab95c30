#include "formats/tau/ballast-tau-snapshot-reader-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-input-private.h"
#include "formats/tau/ballast-tau-history-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const BallastTauFileKind snapshot_kind = { ballast_tau_snapshot_recognize, "snapshot", NULL };

typedef struct
{
  BallastTauXmlTrial trial;
  GCancellable *cancellable;

  BallastFitSettings settings;
  double start; /* of the run, in microseconds since 1970 */
  double end;

  GPtrArray *broken; /* the names of the files that break off after a complete snapshot */
  GError *first_break;

  /* The threads whose last snapshot is not the one that TAU takes at the end of the run. */
  guint n_unfinished;
  char *first_unfinished_name;
} Reader;

static void
reader_clear (Reader *self)
{
  ballast_tau_xml_trial_clear (&self->trial);
  g_ptr_array_unref (self->broken);
  g_clear_error (&self->first_break);
  g_free (self->first_unfinished_name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

gboolean
ballast_tau_snapshot_recognize (const guint8 *head, gsize length)
{
  return ballast_tau_xml_recognize (head, length) == BALLAST_TAU_XML_SNAPSHOTS;
}

static GArray *
find_series (const BallastFolder *folder)
{
  GArray *series = g_array_new (FALSE, FALSE, sizeof (BallastTauFileName));

  ballast_tau_find_series (folder, &snapshot_kind, series);
  return series;
}

gboolean
ballast_tau_snapshot_recognize_folder (const BallastFolder *folder)
{
  g_autoptr (GArray) series = find_series (folder);

  return series->len > 0;
}

gboolean
ballast_tau_snapshot_is_part (const BallastFolder *folder, const char *name, gboolean is_folder)
{
  BallastTauFileName file;
  if (is_folder || !ballast_tau_file_name_parse (&file, name))
    return FALSE;

  g_autoptr (GArray) series = folder != NULL ? find_series (folder) : NULL;
  return series == NULL || ballast_tau_series_contain (series, &file);
}

typedef struct
{
  BallastTauXmlFile xml;
  const BallastFitSettings *settings;
  GHashTable *histories; /* by thread */
} File;

static void
file_clear (File *self)
{
  g_hash_table_unref (self->histories);
  ballast_tau_xml_file_clear (&self->xml);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (File, file_clear)

static gboolean
on_profile (gpointer data, BallastTauXmlProfile *profile, GError **error)
{
  File *file = data;

  if (profile->is_statistic)
    {
      ballast_tau_xml_profile_free (profile);
      return TRUE;
    }

  BallastTauXmlThread *thread = ballast_tau_xml_file_keep (&file->xml, profile, error);
  if (thread == NULL)
    return FALSE;

  if (!g_hash_table_contains (file->histories, thread))
    g_hash_table_insert (file->histories, thread, ballast_tau_history_new (file->settings));
  ballast_tau_history_add (g_hash_table_lookup (file->histories, thread), &file->xml, thread);
  return TRUE;
}

/* Old versions merged their threads as snapshots named "merge". */
static void
note_last_snapshot (Reader *self, const BallastTauXmlProfile *last)
{
  if (last->name == NULL || g_str_equal (last->name, "final") || g_str_equal (last->name, "merge"))
    return;
  if (self->n_unfinished++ == 0)
    self->first_unfinished_name = g_strdup (last->name);
}

static gboolean
check_content (const char *path, GError **error)
{
  g_autoptr (GBytes) head = ballast_input_read_head (path, BALLAST_HEAD_SIZE, error);
  if (head == NULL)
    return FALSE;

  gsize length = 0;
  const guint8 *data = g_bytes_get_data (head, &length);
  if (length > 0 && ballast_tau_xml_recognize (data, length) != BALLAST_TAU_XML_NEITHER)
    return TRUE;

  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE, ballast_content_describe (data, length));
  return FALSE;
}

/* Fails if the file has no complete snapshot. */
static gboolean
read_file (Reader *self, const char *path, BallastProgress *progress, GError **error)
{
  static const BallastTauXmlListener listener = { ballast_tau_xml_file_add_thread, ballast_tau_xml_file_add_definition,
                                                  on_profile };
  if (!check_content (path, error))
    return FALSE;

  g_auto (File) file = {
    .settings = &self->settings,
    .histories = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ballast_tau_history_free),
  };
  ballast_tau_xml_file_init (&file.xml, &self->trial);

  g_autoptr (GError) damage = NULL;
  BallastTauXmlFraming framing;
  ballast_tau_xml_parse (path, &listener, &file, &framing, progress, self->cancellable, &damage);

  gboolean has_snapshot = FALSE;
  for (guint i = 0; i < file.xml.threads->len; i++)
    has_snapshot |= ((const BallastTauXmlThread *) g_ptr_array_index (file.xml.threads, i))->latest != NULL;
  if (framing.is_unreliable || !has_snapshot)
    {
      if (damage == NULL)
        g_set_error_literal (&damage, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("The file holds no snapshot."));
      g_propagate_error (error, g_steal_pointer (&damage));
      return FALSE;
    }

  if (damage != NULL)
    g_ptr_array_add (self->broken, g_filename_display_basename (path));
  for (guint i = 0; i < file.xml.threads->len; i++)
    {
      BallastTauXmlThread *thread = g_ptr_array_index (file.xml.threads, i);
      if (thread->latest != NULL && damage == NULL)
        note_last_snapshot (self, thread->latest);
      if (thread->latest != NULL)
        ballast_tau_history_commit (g_hash_table_lookup (file.histories, thread), &file.xml, thread, &self->start,
                                    &self->end);
      else
        ballast_tau_xml_file_commit (&file.xml, thread);
    }
  if (self->first_break == NULL)
    self->first_break = g_steal_pointer (&damage);
  return TRUE;
}

static gboolean
read_folder (Reader *self, BallastSource *source, BallastProgress *progress, GError **error)
{
  g_autoptr (GArray) series = find_series (source->folder);
  g_autofree char *named = source->file != NULL ? g_path_get_basename (source->file) : NULL;
  BallastTauFileName chosen;

  if (named == NULL || !ballast_tau_file_name_parse (&chosen, named))
    {
      if (series->len == 0)
        return TRUE;
      chosen = g_array_index (series, BallastTauFileName, 0);
    }
  else if (ballast_tau_file_name_grade (&chosen, &snapshot_kind) != BALLAST_TAU_SERIES_FINAL)
    {
      g_free (source->path);
      source->path = g_strdup (source->file);
    }

  g_autoptr (GArray) files = ballast_tau_list_series (source->folder, &chosen, G_MAXINT64,
                                                      ballast_tau_census_get_repeats (self->trial.census));
  for (guint i = 0; i < files->len; i++)
    {
      const BallastTauFileName *file = &g_array_index (files, BallastTauFileName, i);
      g_autofree char *path = ballast_folder_build_path (source->folder, file->name);
      g_autoptr (GError) cause = NULL;

      if (!read_file (self, path, NULL, &cause))
        ballast_tau_census_leave_out (self->trial.census, &file->id, file->name, cause);
      if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
        return FALSE;
      if (progress != NULL)
        ballast_progress_set_fraction (progress, (double) i / files->len);
    }
  return TRUE;
}

static void
report_early_ends (Reader *self)
{
  if (self->broken->len > 0)
    {
      g_autofree char *list = ballast_list_names (self->broken);
      ballast_trial_builder_add_notice (self->trial.builder,
                                        _ ("Values reach only to the last complete snapshot in %s. %s: %s"), list,
                                        (const char *) g_ptr_array_index (self->broken, 0), self->first_break->message);
    }

  if (self->n_unfinished > 0)
    ballast_trial_builder_add_notice (
        self->trial.builder,
        g_dngettext (GETTEXT_PACKAGE, "%u thread has no final snapshot, so its values reach only up to “%s”.",
                     "%u threads have no final snapshot, so their values reach only up to one such as “%s”.",
                     self->n_unfinished),
        self->n_unfinished, self->first_unfinished_name);
}

gboolean
ballast_tau_snapshot_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                           GCancellable *cancellable, GError **error)
{
  g_auto (Reader) self = {
    .cancellable = cancellable,
    .settings = { source->tolerance, .resolution = 1 },
    .start = INFINITY,
    .broken = g_ptr_array_new_with_free_func (g_free),
  };
  ballast_tau_xml_trial_init (&self.trial, builder);

  if (!(source->folder != NULL ? read_folder (&self, source, progress, error)
                               : read_file (&self, source->file, progress, error)))
    return FALSE;
  if (!ballast_tau_census_report (self.trial.census, builder, error))
    return FALSE;

  report_early_ends (&self);
  if (!ballast_tau_xml_trial_finish (&self.trial, cancellable, error))
    return FALSE;

  ballast_tau_history_drop_repeats (builder);
  ballast_trial_builder_convert_times (builder, self.start, G_USEC_PER_SEC);
  ballast_trial_builder_set_time_span (builder, (self.end - self.start) / G_USEC_PER_SEC, source->tolerance);
  return TRUE;
}
