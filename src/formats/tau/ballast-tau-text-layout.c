#include "formats/tau/ballast-tau-text-layout-private.h"

#include "formats/tau/ballast-tau-text-file-private.h"

#include <glib/gi18n-lib.h>

#define METRIC_FOLDER_PREFIX "MULTI__"

static const BallastTauFileKind text_kind = { ballast_tau_text_recognize, "profile", "dump" };

static gboolean
names_metric_folder (const char *name)
{
  return g_ascii_strncasecmp (name, METRIC_FOLDER_PREFIX, strlen (METRIC_FOLDER_PREFIX)) == 0;
}

static const char *
last_component (const char *path)
{
  return strrchr (path, G_DIR_SEPARATOR) + 1;
}

/* Those that cannot be read get a notice, if there is a @builder. */
static GPtrArray *
open_metric_folders (const BallastFolder *folder, BallastTrialBuilder *builder)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_folder_free);

  for (guint i = 0; i < folder->names->len; i++)
    {
      const char *name = ballast_folder_get_name (folder, i);
      if (!names_metric_folder (name))
        continue;

      g_autofree char *path = ballast_folder_build_path (folder, name);
      g_autoptr (GError) error = NULL;
      BallastFolder *metric = ballast_folder_open (path, &error);
      if (metric != NULL)
        g_ptr_array_add (folders, metric);
      else if (builder != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY))
        ballast_trial_builder_add_notice (builder, _ ("A metric was left out. %s: %s"), name, error->message);
    }
  return folders;
}

static GArray *
find_all_series (const BallastFolder *folder, const GPtrArray *metric_folders)
{
  GArray *series = g_array_new (FALSE, FALSE, sizeof (BallastTauFileName));

  ballast_tau_find_series (folder, &text_kind, series);
  for (guint i = 0; i < metric_folders->len; i++)
    ballast_tau_find_series (g_ptr_array_index (metric_folders, i), &text_kind, series);
  return series;
}

/* Whether the folder has the series of @file or, without one, any. */
static gboolean
has_series (const BallastFolder *folder, const BallastTauFileName *file)
{
  g_autoptr (GPtrArray) metric_folders = open_metric_folders (folder, NULL);
  g_autoptr (GArray) series = find_all_series (folder, metric_folders);

  return file != NULL ? ballast_tau_series_contain (series, file) : series->len > 0;
}

gboolean
ballast_tau_text_recognize_folder (const BallastFolder *folder)
{
  return has_series (folder, NULL);
}

gboolean
ballast_tau_text_is_part (const BallastFolder *folder, const char *name, gboolean is_folder)
{
  BallastTauFileName file;

  if (is_folder ? !names_metric_folder (name) : !ballast_tau_file_name_parse (&file, name))
    return FALSE;
  return folder == NULL || has_series (folder, is_folder ? NULL : &file);
}

static void
clear_metric (gpointer data)
{
  g_array_unref (((BallastTauTextMetric *) data)->files);
}

void
ballast_tau_text_layout_free (BallastTauTextLayout *self)
{
  g_clear_pointer (&self->folders, g_ptr_array_unref);
  g_array_unref (self->metrics);
  g_array_unref (self->threads);
  g_free (self);
}

static void
set_path_to_named_file (BallastSource *source)
{
  g_free (source->path);
  source->path = g_strdup (source->file);
}

/* A file of the series to read: the one that the user named, else one of the final profile or of the best dump. */
static gboolean
choose_series (BallastTauTextLayout *self, BallastSource *source, BallastTrialBuilder *builder,
               BallastTauFileName *chosen, GError **error)
{
  g_autoptr (GArray) series = find_all_series (source->folder, self->folders);
  const BallastTauFileName *found = (const BallastTauFileName *) series->data;

  if (source->file != NULL && ballast_tau_file_name_parse (chosen, last_component (source->file)))
    {
      if (ballast_tau_file_name_grade (chosen, &text_kind) != BALLAST_TAU_SERIES_FINAL)
        set_path_to_named_file (source);
      return TRUE;
    }
  if (series->len == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The files vanished while they were read."));
      return FALSE;
    }

  *chosen = found[0];
  BallastTauSeriesGrade grade = ballast_tau_file_name_grade (chosen, &text_kind);
  if (series->len == 1 || grade == BALLAST_TAU_SERIES_FINAL)
    return TRUE;

  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint i = 0; i < series->len; i++)
    g_ptr_array_add (names, (gpointer) found[i].name);
  g_autofree char *list = ballast_list_names (names);

  if (ballast_tau_file_name_grade (&found[1], &text_kind) == grade)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE,
                   _ ("The folder holds several dumps. Open one of them: %s"), list);
      return FALSE;
    }
  ballast_trial_builder_add_notice (builder, _ ("The folder holds several dumps, and only the first was read: %s."),
                                    list);
  return TRUE;
}

static gboolean
add_metrics (BallastTauTextLayout *self, BallastSource *source, BallastTrialBuilder *builder, GPtrArray *repeats,
             GError **error)
{
  BallastTauFileName chosen;
  if (!choose_series (self, source, builder, &chosen, error))
    return FALSE;

  gint64 date = source->file != NULL ? chosen.date : G_MAXINT64;
  BallastTauTextMetric plain = { source->folder, NULL,
                                 ballast_tau_list_series (source->folder, &chosen, date, repeats) };
  guint n_plain = plain.files->len;
  guint n_in_folders = 0;

  for (guint i = 0; i < self->folders->len; i++)
    {
      const BallastFolder *folder = g_ptr_array_index (self->folders, i);
      BallastTauTextMetric metric = { folder, last_component (folder->path),
                                      ballast_tau_list_series (folder, &chosen, date, repeats) };
      n_in_folders += metric.files->len;
      g_array_append_val (self->metrics, metric);
    }

  /* One run writes either plain files or folders, so the two are never mixed. */
  g_autofree char *named_in = source->file != NULL ? g_path_get_dirname (source->file) : NULL;
  if (n_in_folders == 0 || g_strcmp0 (named_in, source->folder->path) == 0)
    {
      g_array_set_size (self->metrics, 0);
      g_array_append_val (self->metrics, plain);
      if (n_in_folders > 0)
        {
          set_path_to_named_file (source);
          ballast_trial_builder_add_notice (
              builder, "%s", _ ("The MULTI__ folders beside these files are from another run, and were not read."));
        }
    }
  else
    {
      if (n_plain > 0)
        ballast_trial_builder_add_notice (
            builder,
            _ ("The files beside the MULTI__ folders are from another run, and were not read. To see them, open %s."),
            g_array_index (plain.files, BallastTauFileName, 0).name);
      clear_metric (&plain);
    }

  if (ballast_tau_file_name_is_selective (&chosen))
    ballast_trial_builder_add_notice (
        builder, "%s",
        _ ("This dump holds only the timers that the program chose, so its total is not that of the run."));
  return TRUE;
}

static void
add_lone_file (BallastTauTextLayout *self, const char *path, BallastTrialBuilder *builder)
{
  BallastTauFileName file = { .name = path };
  BallastTauTextMetric metric = { .files = g_array_new (FALSE, FALSE, sizeof file) };

  g_array_append_val (metric.files, file);
  g_array_append_val (self->metrics, metric);
  ballast_trial_builder_add_notice (
      builder, "%s", _ ("The file holds one thread, but is not named profile.N.C.T. It was read alone, as thread 0."));
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return ballast_tau_thread_id_compare (a, b);
}

static void
list_threads (BallastTauTextLayout *self)
{
  for (guint m = 0; m < self->metrics->len; m++)
    {
      const GArray *files = g_array_index (self->metrics, BallastTauTextMetric, m).files;
      for (guint i = 0; i < files->len; i++)
        g_array_append_val (self->threads, g_array_index (files, BallastTauFileName, i).id);
    }
  g_array_sort (self->threads, compare_ids);

  BallastTauThreadId *ids = (BallastTauThreadId *) self->threads->data;
  guint n_kept = 0;
  for (guint i = 0; i < self->threads->len; i++)
    if (n_kept == 0 || compare_ids (&ids[n_kept - 1], &ids[i]) != 0)
      ids[n_kept++] = ids[i];
  g_array_set_size (self->threads, n_kept);
}

/* A thread needs all the metrics, so one that most threads lack would cost more than it brings. */
static void
drop_sparse_metrics (BallastTauTextLayout *self, BallastTrialBuilder *builder)
{
  guint n_threads = self->threads->len;

  if (self->metrics->len == 0)
    return;

  const GArray *fullest = g_array_index (self->metrics, BallastTauTextMetric, 0).files;

  for (guint m = 1; m < self->metrics->len; m++)
    {
      const GArray *files = g_array_index (self->metrics, BallastTauTextMetric, m).files;
      if (files->len > fullest->len)
        fullest = files;
    }

  for (guint m = 0; m < self->metrics->len;)
    {
      const BallastTauTextMetric *metric = &g_array_index (self->metrics, BallastTauTextMetric, m);
      if (metric->files == fullest || n_threads - metric->files->len <= n_threads / 2)
        {
          m++;
          continue;
        }

      ballast_trial_builder_add_notice (
          builder,
          g_dngettext (GETTEXT_PACKAGE, "A metric was left out. %s has files for only %u of %u thread.",
                       "A metric was left out. %s has files for only %u of %u threads.", n_threads),
          metric->label, metric->files->len, n_threads);
      g_array_remove_index (self->metrics, m);
    }
}

BallastTauTextLayout *
ballast_tau_text_layout_new (BallastSource *source, BallastTrialBuilder *builder, BallastTauCensus *census,
                             GError **error)
{
  g_autoptr (BallastTauTextLayout) self = g_new0 (BallastTauTextLayout, 1);

  self->metrics = g_array_new (FALSE, FALSE, sizeof (BallastTauTextMetric));
  g_array_set_clear_func (self->metrics, clear_metric);
  self->threads = g_array_new (FALSE, FALSE, sizeof (BallastTauThreadId));

  if (source->folder == NULL)
    add_lone_file (self, source->file, builder);
  else
    {
      self->folders = open_metric_folders (source->folder, builder);
      if (!add_metrics (self, source, builder, ballast_tau_census_get_repeats (census), error))
        return NULL;
    }

  list_threads (self);
  drop_sparse_metrics (self, builder);
  return g_steal_pointer (&self);
}
