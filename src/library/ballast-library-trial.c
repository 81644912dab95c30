/* Opening a stored trial, and what it needs of its library afterwards. No lock is held between two reads. */

#include "formats/ballast-format-private.h"
#include "library/ballast-library-private.h"
#include "library/ballast-source-file-private.h"
#include "library/ballast-stored-notices-private.h"
#include "library/ballast-stored-structure-private.h"
#include "library/ballast-stored-values-private.h"

#include <glib/gi18n-lib.h>

#define PATIENCE (20 * G_TIME_SPAN_SECOND)

/* After waiting in vain for a lock, reads fail at once for this long: a view has thousands of them. */
#define PAUSE_AFTER_BUSY (10 * G_TIME_SPAN_SECOND)

struct _BallastStoredTrial
{
  BallastLibrary *library;
  BallastLibraryEntry *entry;
  GStrv metrics;

  GMutex mutex;
  BallastPartReader reader;
  gint64 pauses_until;

  GError *fault;
  GCancellable *alarm; /* goes off at the first fault */
};

const BallastPartKind ballast_source_kind = { "source", FALSE };

static const char stored_key[] = "ballast-stored-trial";

static void
stored_trial_free (gpointer data)
{
  BallastStoredTrial *self = data;

  g_object_unref (self->library);
  g_object_unref (self->entry);
  g_strfreev (self->metrics);
  g_mutex_clear (&self->mutex);
  g_clear_pointer (&self->reader.database, ballast_database_free);
  g_clear_error (&self->fault);
  g_object_unref (self->alarm);
  g_free (self);
}

BallastStoredTrial *
ballast_stored_trial_of (BallastTrial *trial)
{
  return g_object_get_data (G_OBJECT (ballast_trial_get_original (trial)), stored_key);
}

const char *
ballast_trial_get_origin (BallastTrial *trial)
{
  BallastStoredTrial *stored = ballast_stored_trial_of (trial);
  const char *origin = g_object_get_data (G_OBJECT (trial), "ballast-origin");

  if (stored != NULL)
    return ballast_library_entry_get_origin (stored->entry);
  return origin != NULL ? origin : ballast_trial_get_path (trial);
}

void
ballast_trial_set_origin (BallastTrial *trial, const char *origin)
{
  g_object_set_data_full (G_OBJECT (trial), "ballast-origin", g_strdup (origin), g_free);
}

const BallastPartReader *
ballast_stored_trial_lock (BallastStoredTrial *self)
{
  g_mutex_lock (&self->mutex);
  ballast_database_require_same_file (self->reader.database);
  if (g_get_monotonic_time () < self->pauses_until)
    ballast_database_fail (self->reader.database, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK,
                           _ ("Another program keeps the library locked."));
  return &self->reader;
}

gboolean
ballast_stored_trial_unlock (BallastStoredTrial *self, GError **error)
{
  GError *cause = NULL;
  gboolean has_worked = ballast_database_commit (self->reader.database, &cause);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY))
    self->pauses_until = g_get_monotonic_time () + PAUSE_AFTER_BUSY;
  g_mutex_unlock (&self->mutex);
  if (!has_worked)
    g_propagate_error (error, cause);
  return has_worked;
}

void
ballast_stored_trial_report_fault (BallastStoredTrial *self, const GError *error)
{
  ballast_keep_first_error (&self->fault, error);
  ballast_library_report_fault (self->library, error);
  g_cancellable_cancel (self->alarm);
}

gboolean
ballast_stored_trial_check (BallastStoredTrial *self, GError **error)
{
  return ballast_check_kept_error (&self->fault, error);
}

static BallastSourceFile *
read_source (const BallastPartReader *reader, const char *name)
{
  g_autoptr (sqlite3_stmt) rows = ballast_database_query (
      reader->database, "SELECT path, is_guess, number FROM source WHERE trial_id = ? AND name = ?", "is", reader->id,
      name);

  if (!ballast_database_next_row (reader->database, rows))
    return NULL;

  g_autoptr (GBytes) bytes = ballast_part_reader_read (reader, &ballast_source_kind, sqlite3_column_int (rows, 2));

  return ballast_source_file_new (
      (const char *) sqlite3_column_text (rows, 0) ?: name,
      g_utf8_make_valid (g_bytes_get_data (bytes, NULL) ?: "", (gssize) g_bytes_get_size (bytes)),
      sqlite3_column_int (rows, 1), TRUE);
}

BallastSourceFile *
ballast_stored_trial_load_source (BallastStoredTrial *self, const char *name, GError **error)
{
  g_autoptr (BallastSourceFile) file = read_source (ballast_stored_trial_lock (self), name);

  return ballast_stored_trial_unlock (self, error) ? g_steal_pointer (&file) : NULL;
}

/* Formulas may use each other in any order. One that never fits becomes a notice. */
static BallastTrial *
derive_all (BallastTrial *original, char **pairs)
{
  guint n_metrics = g_strv_length (pairs) / 2;
  g_autofree gboolean *is_done = g_new0 (gboolean, n_metrics + 1);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (BallastTrial) result = g_object_ref (original);

  for (gboolean has_grown = TRUE; has_grown;)
    {
      has_grown = FALSE;
      g_ptr_array_set_size (notices, 0);
      for (gsize i = 0; i < n_metrics; i++)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (BallastTrial) derived =
              is_done[i] ? NULL : ballast_trial_derive (result, pairs[2 * i], pairs[2 * i + 1], NULL, &error);

          if (derived != NULL)
            has_grown = is_done[i] = g_set_object (&result, derived);
          else if (error != NULL)
            g_ptr_array_add (notices, g_strdup_printf (_ ("The derived metric “%1$s” does not fit this trial. %2$s"),
                                                       pairs[2 * i], error->message));
        }
    }
  if (notices->len == 0)
    return g_steal_pointer (&result);

  BallastTrial *noted = ballast_trial_new_from (result);

  g_ptr_array_unref (noted->notices);
  noted->notices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  for (guint i = 0; i < original->notices->len; i++)
    g_ptr_array_add (noted->notices, g_strdup (original->notices->pdata[i]));
  for (guint i = 0; i < notices->len; i++)
    g_ptr_array_add (noted->notices, g_strdup (notices->pdata[i]));
  return noted;
}

static BallastTrial *
read_trial (BallastLibrary *library, BallastDatabase *database, BallastLibraryEntry *entry)
{
  BallastPartReader reader = { database, ballast_library_entry_get_id (entry), ballast_library_entry_get_path (entry) };
  BallastTrial *trial = ballast_stored_structure_read (&reader);

  if (trial == NULL)
    return NULL;

  BallastStoredTrial *stored = g_new0 (BallastStoredTrial, 1);

  stored->library = g_object_ref (library);
  stored->entry = g_object_ref (entry);
  stored->reader = (BallastPartReader){ NULL, reader.id, reader.name };
  stored->metrics = ballast_library_select_metrics (database, reader.id);
  stored->alarm = g_cancellable_new ();
  g_mutex_init (&stored->mutex);
  g_object_set_data_full (G_OBJECT (trial), stored_key, stored, stored_trial_free);

  g_free (trial->path);
  trial->path = g_strdup (ballast_library_entry_get_path (entry));
  trial->name = g_string_chunk_insert (trial->text, ballast_library_entry_get_name (entry));
  trial->format_title = ballast_formats_get_title (trial->format);
  ballast_notices_translate (trial);
  ballast_stored_values_attach (trial, &reader, stored);
  return trial;
}

/**
 * ballast_library_open_trial:
 * @self: a library
 * @id: a trial's id
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: (transfer full): the trial with its derived metrics, or %NULL with @error set
 */
BallastTrial *
ballast_library_open_trial (BallastLibrary *self, gint64 id, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY (self), NULL);

  g_autoptr (BallastDatabase) database = ballast_database_begin (
      ballast_database_open (ballast_library_get_path (self), BALLAST_DATABASE_READ, cancellable));
  g_autoptr (BallastLibraryEntry) entry = ballast_library_select_id (database, id);
  g_autoptr (BallastTrial) trial = entry != NULL ? read_trial (self, database, entry) : NULL;

  if (!ballast_database_commit (database, error))
    return NULL;

  /* Whatever kept it from being read has failed the commit. */
  g_assert (trial != NULL);
  ballast_database_detach (database, PATIENCE);
  ballast_stored_trial_of (trial)->reader.database = g_steal_pointer (&database);
  return derive_all (trial, ballast_stored_trial_of (trial)->metrics);
}

/**
 * ballast_library_of_trial:
 * @trial: a trial
 * @id: (out) (optional): its id in the library
 *
 * Returns: (transfer none) (nullable): the library that it was opened from
 */
BallastLibrary *
ballast_library_of_trial (BallastTrial *trial, gint64 *id)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial), NULL);

  BallastStoredTrial *stored = ballast_stored_trial_of (trial);

  if (id != NULL)
    *id = stored != NULL ? stored->reader.id : 0;
  return stored != NULL ? stored->library : NULL;
}

/**
 * ballast_library_get_metrics_of_trial:
 * @trial: a trial
 *
 * Returns: (transfer none) (array zero-terminated=1) (nullable): what ballast_library_list_metrics() gave when the
 *   trial was opened; %NULL if it came from no library
 */
const char *const *
ballast_library_get_metrics_of_trial (BallastTrial *trial)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial), NULL);

  BallastStoredTrial *stored = ballast_stored_trial_of (trial);

  return stored != NULL ? (const char *const *) stored->metrics : NULL;
}

/**
 * ballast_library_create_fault_source:
 * @trial: a trial
 *
 * The source's callback is a #GCancellableSourceFunc, which can ask ballast_trial_check_values() what went wrong.
 *
 * Returns: (transfer full) (nullable): a source that is dispatched once some values could not be read; %NULL for a
 *   trial that came from no library
 */
GSource *
ballast_library_create_fault_source (BallastTrial *trial)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial), NULL);

  BallastStoredTrial *stored = ballast_stored_trial_of (trial);

  return stored != NULL ? g_cancellable_source_new (stored->alarm) : NULL;
}
