/* Storing a trial. The slow work locks nothing; one short transaction then puts all of it in place. */

#include "library/ballast-library-private.h"
#include "library/ballast-stored-notices-private.h"
#include "library/ballast-stored-sources-private.h"
#include "library/ballast-stored-structure-private.h"
#include "library/ballast-stored-values-private.h"
#include "model/ballast-metric-private.h"

/* Of metadata that differs between threads, the table lists this many values. The trial itself keeps them all. */
#define MAX_LISTED_VALUES 1024

#define FRACTION_OF_VALUES 0.85
#define KEEP_REMOVED "30 days"

/**
 * ballast_library_fingerprint:
 * @trial: a trial
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: (transfer full): a digest of the content of the trial as it was read, or %NULL with @error set
 */
char *
ballast_library_fingerprint (BallastTrial *trial, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial), NULL);

  g_autoptr (BallastPartWriter) writer = ballast_part_writer_new (NULL, cancellable);

  ballast_stored_structure_write (ballast_trial_get_original (trial), writer);
  ballast_stored_values_write (ballast_trial_get_original (trial), writer, NULL, 1);
  if (g_cancellable_set_error_if_cancelled (cancellable, error) || !ballast_trial_check_values (trial, error))
    return NULL;
  return g_strdup (ballast_part_writer_get_fingerprint (writer));
}

static void
insert_metadata (BallastDatabase *database, gint64 id, const BallastMetadata *metadata)
{
  for (guint key = 0; key < ballast_metadata_count (metadata); key++)
    {
      g_autoptr (GPtrArray) values = ballast_metadata_list_values (metadata, key);

      for (guint i = 0; i < MIN (values->len, MAX_LISTED_VALUES); i++)
        ballast_database_run (database,
                              "INSERT INTO metadata (trial_id, name, value, distinct_values) VALUES (?, ?, ?, ?)",
                              "issi", id, ballast_metadata_get_name (metadata, key), values->pdata[i],
                              (gint64) ballast_metadata_count_values (metadata, key));
    }
}

static void
insert_metrics (BallastDatabase *database, gint64 id, BallastTrial *trial, const double *totals)
{
  for (guint i = 0; i < trial->metrics->len; i++)
    {
      const BallastMetric *metric = trial->metrics->pdata[i];

      if (metric->flags & BALLAST_METRIC_DERIVED)
        ballast_library_put_metric (database, id, metric->name, metric->formula_text);
      else
        ballast_database_run (database,
                              "INSERT INTO metric (trial_id, position, name, unit, total) VALUES (?, ?, ?, ?, ?)",
                              "iissd", id, (gint64) i, metric->name, metric->unit, totals[i]);
    }
}

/* People delete the files once a trial is stored, so one that could not be opened again must not be taken. */
static void
read_back (BallastDatabase *database, gint64 id, const char *name)
{
  BallastPartReader reader = { database, id, name };
  g_autoptr (BallastTrial) trial = ballast_stored_structure_read (&reader);

  if (trial != NULL)
    ballast_stored_values_attach (trial, &reader, NULL);
}

/**
 * ballast_library_add:
 * @self: a library
 * @trial: a trial; all of its profile is stored, with its derived metrics
 * @application: the application's name
 * @experiment: the experiment's name
 * @name: the trial's name, which must not be in use
 * @progress: (nullable): is told how much has been stored
 * @cancellable: (nullable): stops the work, and leaves the library as it was
 * @error: return location for an error
 *
 * Returns: (transfer full): the new entry, or %NULL with @error set
 */
BallastLibraryEntry *
ballast_library_add (BallastLibrary *self, BallastTrial *trial, const char *application, const char *experiment,
                     const char *name, BallastProgress *progress, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY (self) && BALLAST_IS_TRIAL (trial), NULL);
  g_return_val_if_fail (application != NULL && experiment != NULL && name != NULL, NULL);

  const char *path = ballast_library_get_path (self);
  g_autoptr (BallastDatabase) before =
      ballast_database_begin (ballast_database_open (path, BALLAST_DATABASE_READ, cancellable));
  g_autofree char *to_application = ballast_library_clean_name (before, application);
  g_autofree char *to_experiment = ballast_library_clean_name (before, experiment);
  g_autofree char *to_name = ballast_library_clean_name (before, name);

  ballast_library_require_free_name (before, to_application, to_experiment, to_name, 0);
  if (!ballast_database_commit (before, error))
    return NULL;

  BallastTrial *original = ballast_trial_get_original (trial);
  g_autoptr (BallastTrial) in_english = ballast_notices_make_plain (original, cancellable);
  g_autoptr (BallastDatabase) database = ballast_database_open (path, BALLAST_DATABASE_CREATE, cancellable);
  g_autoptr (BallastPartWriter) writer = ballast_part_writer_new (database, cancellable);
  g_autofree double *totals = g_new0 (double, trial->metrics->len + 1);

  /* The trial may be one of this library's, so none of its values are read once that is locked. */
  ballast_stored_structure_write (in_english, writer);
  ballast_stored_values_write (original, writer, progress, FRACTION_OF_VALUES);
  ballast_stored_values_write_waits (original, writer, cancellable);
  ballast_stored_sources_stage (original, database, writer, cancellable);
  for (guint i = 0; i < original->metrics->len; i++)
    totals[i] = ballast_trial_get_total (original, &(BallastMeasure){ i });
  if (!ballast_trial_check_values (trial, error))
    return NULL;

  ballast_database_begin (database);
  ballast_library_require_free_name (database, to_application, to_experiment, to_name, 0);
  ballast_database_run (database, "DELETE FROM trial WHERE datetime(removed, '+" KEEP_REMOVED "') < datetime()", "");
  ballast_database_run (database,
                        "INSERT INTO trial (application, experiment, name, format, threads, origin, fingerprint, size, "
                        "added) VALUES (?, ?, ?, ?, nullif(?, 0), ?, ?, ?, " BALLAST_SQL_NOW ")",
                        "ssssissi", to_application, to_experiment, to_name, trial->format, (gint64) trial->n_threads,
                        ballast_trial_get_origin (trial), ballast_part_writer_get_fingerprint (writer),
                        ballast_part_writer_get_size (writer));

  gint64 id = ballast_database_get_last_id (database);

  insert_metadata (database, id, trial->metadata);
  insert_metrics (database, id, trial, totals);
  ballast_stored_sources_copy (database, id);
  ballast_part_writer_copy (writer, id);
  read_back (database, id, to_name);

  g_autoptr (BallastLibraryEntry) entry = ballast_library_select_id (database, id);

  if (!ballast_database_commit (database, error))
    return NULL;
  if (progress != NULL)
    ballast_progress_set_fraction (progress, 1);
  return g_steal_pointer (&entry);
}
