#include "library/ballast-import-private.h"

#include "formats/ballast-archive-private.h"
#include "library/ballast-open.h"
#include "library/ballast-stored-notices-private.h"
#include "library/ballast-stored-trial-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (BallastImport, ballast_import, G_TYPE_OBJECT)

static void
ballast_import_finalize (GObject *object)
{
  BallastImport *self = BALLAST_IMPORT (object);

  g_ptr_array_unref (self->items);
  g_ptr_array_unref (self->notices);
  if (self->folder != NULL)
    ballast_remove_unpacked (self->folder);
  g_free (self->folder);
  g_free (self->application);
  g_free (self->experiment);
  g_free (self->activity);
  g_object_unref (self->library);
  g_object_unref (self->step_progress);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (ballast_import_parent_class)->finalize (object);
}

static void
ballast_import_class_init (BallastImportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_import_finalize;
}

static void
ballast_import_init (BallastImport *self)
{
  self->items = g_ptr_array_new_with_free_func (g_object_unref);
  self->notices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->step_progress = ballast_progress_new ();
  g_mutex_init (&self->lock);
}

/**
 * ballast_import_new:
 * @library: where the trials are to go
 *
 * Returns: (transfer full): an import without items
 */
BallastImport *
ballast_import_new (BallastLibrary *library)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY (library), NULL);

  BallastImport *self = g_object_new (BALLAST_TYPE_IMPORT, NULL);
  self->library = g_object_ref (library);
  return self;
}

/**
 * ballast_import_set_place:
 * @self: an import
 * @application: (nullable): the application of what is found from now on, or %NULL to propose one for each
 * @experiment: (nullable): likewise, the experiment
 */
void
ballast_import_set_place (BallastImport *self, const char *application, const char *experiment)
{
  g_return_if_fail (BALLAST_IS_IMPORT (self));

  g_free (self->application);
  g_free (self->experiment);
  self->application = g_strdup (application);
  self->experiment = g_strdup (experiment);
}

void
ballast_import_begin_step (BallastImport *self, char *activity, double steps_done, double share, guint n_steps)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (activity != NULL)
    {
      g_free (self->activity);
      self->activity = activity;
    }
  self->steps_done = steps_done;
  self->step_share = share;
  self->n_steps = n_steps;
  ballast_progress_set_fraction (self->step_progress, 0);
}

/**
 * ballast_import_get_fraction:
 * @self: an import
 *
 * Returns: how far the search or the run is, from 0 to 1; 0 while that is unknown
 */
double
ballast_import_get_fraction (BallastImport *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT (self), 0);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  double done = self->steps_done + self->step_share * ballast_progress_get_fraction (self->step_progress);
  return self->n_steps > 0 ? done / self->n_steps : 0;
}

/**
 * ballast_import_dup_activity:
 * @self: an import
 *
 * Returns: (transfer full): what the search or the run is doing, for people
 */
char *
ballast_import_dup_activity (BallastImport *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT (self), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return g_strdup (self->activity != NULL ? self->activity : "");
}

/**
 * ballast_import_get_items:
 * @self: an import that is not searching
 *
 * Returns: (transfer none) (element-type BallastImportItem): what has been found
 */
GPtrArray *
ballast_import_get_items (BallastImport *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT (self), NULL);

  return self->items;
}

/**
 * ballast_import_get_notices:
 * @self: an import that is not searching
 *
 * Returns: (transfer none) (array zero-terminated=1): what was left out of archives
 */
const char *const *
ballast_import_get_notices (BallastImport *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT (self), NULL);

  return (const char *const *) self->notices->pdata;
}

static void
import_item (BallastImport *self, BallastImportItem *item, guint step, guint n_steps, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastTrial) trial = NULL;
  g_autoptr (BallastLibraryEntry) entry = NULL;

  ballast_import_begin_step (
      self, g_strdup_printf (_ ("Importing %1$s (%2$u of %3$u)…"), item->name, step + 1, n_steps), step, 0.5, n_steps);
  ballast_import_item_set_result (item, BALLAST_IMPORT_RUNNING, NULL, NULL);
  if (ballast_import_recognize (self, item, cancellable, &error))
    {
      if (ballast_import_item_get_state (item) == BALLAST_IMPORT_KNOWN)
        return;
      trial = item->trial != NULL ? g_object_ref (item->trial)
                                  : ballast_trial_open (item->path, self->step_progress, cancellable, &error);
    }

  ballast_import_begin_step (self, NULL, step + 0.5, 0.5, n_steps);
  if (trial != NULL && self->folder != NULL && g_str_has_prefix (item->path, self->folder))
    ballast_trial_set_origin (trial, item->location);
  if (trial != NULL && item->plain_gap != NULL)
    ballast_notices_set_addition (trial, item->plain_gap);
  if (trial != NULL)
    entry = ballast_library_add (self->library, trial, item->application, item->experiment, item->name,
                                 self->step_progress, cancellable, &error);

  if (error == NULL)
    ballast_import_item_set_result (item, BALLAST_IMPORT_DONE, NULL, entry);
  else if (g_cancellable_is_cancelled (cancellable))
    ballast_import_item_set_result (item, BALLAST_IMPORT_READY, NULL, NULL);
  else
    ballast_import_item_set_result (item, BALLAST_IMPORT_REFUSED, error->message, NULL);
}

/**
 * ballast_import_run:
 * @self: an import
 * @cancellable: (nullable): stops the work; the trials that are stored by then stay
 * @error: return location for an error
 *
 * Stores the pending items that are chosen, each whole or not at all, and gives each its result.
 *
 * Returns: %FALSE only if it was cancelled
 */
gboolean
ballast_import_run (BallastImport *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT (self), FALSE);

  g_autoptr (GPtrArray) due = g_ptr_array_new ();

  for (guint i = 0; i < self->items->len; i++)
    if (ballast_import_item_is_pending (self->items->pdata[i]) && ballast_import_item_is_chosen (self->items->pdata[i]))
      g_ptr_array_add (due, self->items->pdata[i]);
  for (guint i = 0; i < due->len && !g_cancellable_is_cancelled (cancellable); i++)
    import_item (self, due->pdata[i], i, due->len, cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

/**
 * ballast_import_count:
 * @self: an import that is not searching
 * @state: a state
 *
 * Returns: how many items are in @state
 */
guint
ballast_import_count (BallastImport *self, BallastImportState state)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT (self), 0);

  guint count = 0;
  for (guint i = 0; i < self->items->len; i++)
    count += ballast_import_item_get_state (self->items->pdata[i]) == state;
  return count;
}

/**
 * ballast_import_summarize:
 * @self: an import that is not searching
 *
 * Returns: (transfer full): a sentence for each state that any item is in
 */
char *
ballast_import_summarize (BallastImport *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT (self), NULL);

  guint counts[] = {
    ballast_import_count (self, BALLAST_IMPORT_DONE),       ballast_import_count (self, BALLAST_IMPORT_READY),
    ballast_import_count (self, BALLAST_IMPORT_KNOWN),      ballast_import_count (self, BALLAST_IMPORT_REFUSED),
    ballast_import_count (self, BALLAST_IMPORT_UNREADABLE),
  };
  const char *sentences[] = {
    g_dngettext (GETTEXT_PACKAGE, "%u trial was imported.", "%u trials were imported.", counts[0]),
    g_dngettext (GETTEXT_PACKAGE, "%u trial can be imported.", "%u trials can be imported.", counts[1]),
    g_dngettext (GETTEXT_PACKAGE, "%u is already in the library.", "%u are already in the library.", counts[2]),
    g_dngettext (GETTEXT_PACKAGE, "%u could not be stored.", "%u could not be stored.", counts[3]),
    g_dngettext (GETTEXT_PACKAGE, "%u cannot be read.", "%u cannot be read.", counts[4]),
  };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    if (counts[i] > 0)
      g_string_append_printf (g_string_append (text, text->len > 0 ? " " : ""), sentences[i], counts[i]);
  return g_string_free (text, FALSE);
}
