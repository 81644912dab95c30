#include "library/ballast-import-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (BallastImportItem, ballast_import_item, G_TYPE_OBJECT)

static void
ballast_import_item_finalize (GObject *object)
{
  BallastImportItem *self = BALLAST_IMPORT_ITEM (object);

  g_free (self->path);
  g_free (self->location);
  g_free (self->run);
  g_free (self->program);
  g_free (self->format);
  g_free (self->format_title);
  g_free (self->fingerprint);
  g_clear_pointer (&self->sources, g_hash_table_unref);
  g_free (self->plain_gap);
  g_free (self->notices);
  g_free (self->application);
  g_free (self->experiment);
  g_free (self->name);
  g_free (self->message);
  g_free (self->stored_path);
  g_clear_object (&self->trial);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (ballast_import_item_parent_class)->finalize (object);
}

static void
ballast_import_item_class_init (BallastImportItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_import_item_finalize;
}

static void
ballast_import_item_init (BallastImportItem *self)
{
  g_mutex_init (&self->lock);
  self->is_chosen = TRUE;
}

BallastImportItem *
ballast_import_item_new (const char *path, const char *location)
{
  BallastImportItem *self = g_object_new (BALLAST_TYPE_IMPORT_ITEM, NULL);

  self->path = g_strdup (path);
  self->location = g_filename_display_name (location);
  return self;
}

static void
replace_text (char **place, const char *text)
{
  char *old = *place;

  *place = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
  g_free (old);
}

static void
add_notice (BallastImportItem *self, const char *notice)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *before = self->notices;

  self->notices = before != NULL ? g_strconcat (before, " ", notice, NULL) : g_strdup (notice);
}

void
ballast_import_item_note_twin (BallastImportItem *self, BallastLibraryEntry *entry)
{
  g_autofree char *notice = g_strdup_printf (_ ("The library has this run as %s, but without all of its source text."),
                                             ballast_library_entry_get_path (entry) + strlen (BALLAST_LIBRARY_PREFIX));

  add_notice (self, notice);
}

void
ballast_import_item_describe (BallastImportItem *self, BallastTrial *trial, const char *gap)
{
  static const char *const program_keys[] = { "Application", "Executable", "Title" };
  const char *const *notices = ballast_trial_get_notices (trial);

  replace_text (&self->format, ballast_trial_get_format (trial));
  replace_text (&self->format_title, ballast_trial_get_format_title (trial));
  self->n_threads = ballast_trial_get_n_threads (trial);
  self->notices = notices[0] != NULL ? g_strjoinv (" ", (char **) notices) : NULL;
  if (gap != NULL)
    add_notice (self, gap);
  for (guint i = 0; i < G_N_ELEMENTS (program_keys) && self->program == NULL; i++)
    replace_text (&self->program, ballast_trial_lookup_metadata (trial, program_keys[i], BALLAST_NONE));
}

void
ballast_import_item_set_result (BallastImportItem *self, BallastImportState state, const char *message,
                                BallastLibraryEntry *entry)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->state = state;
  replace_text (&self->message, message);
  replace_text (&self->stored_path, entry != NULL ? ballast_library_entry_get_path (entry) : NULL);
  if (entry == NULL)
    return;

  g_clear_object (&self->trial);
  if (state == BALLAST_IMPORT_KNOWN)
    self->message =
        g_strdup_printf (_ ("Already in the library as %s."), self->stored_path + strlen (BALLAST_LIBRARY_PREFIX));
}

/**
 * ballast_import_item_get_location:
 * @self: an item
 *
 * Returns: where the profile lies, for people; after an archive comes the path within it
 */
const char *
ballast_import_item_get_location (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), NULL);

  return self->location;
}

/**
 * ballast_import_item_get_format:
 * @self: an item
 *
 * Returns: (nullable): as ballast_trial_get_format(), or %NULL if it could not be read
 */
const char *
ballast_import_item_get_format (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), NULL);

  return self->format;
}

/**
 * ballast_import_item_get_format_title:
 * @self: an item
 *
 * Returns: (nullable): the name of the format, for people
 */
const char *
ballast_import_item_get_format_title (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), NULL);

  return self->format_title;
}

/**
 * ballast_import_item_get_n_threads:
 * @self: an item
 *
 * Returns: the number of threads, or 0 if that is unknown
 */
guint
ballast_import_item_get_n_threads (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), 0);

  return self->n_threads;
}

BallastImportState
ballast_import_item_get_state (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), BALLAST_IMPORT_UNREADABLE);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return self->state;
}

/**
 * ballast_import_item_dup_message:
 * @self: an item
 *
 * Returns: (transfer full) (nullable): why it is not imported or, if nothing stands against that, its reader's notices
 */
char *
ballast_import_item_dup_message (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return g_strdup (self->message != NULL ? self->message : self->notices);
}

/**
 * ballast_import_item_dup_stored_path:
 * @self: an item
 *
 * Returns: (transfer full) (nullable): its `library:` path, once it is imported or known
 */
char *
ballast_import_item_dup_stored_path (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return g_strdup (self->stored_path);
}

/**
 * ballast_import_item_get_application:
 * @self: an item
 *
 * Returns: (nullable): the name that the application is to have; %NULL if the search found it known or unreadable
 */
const char *
ballast_import_item_get_application (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), NULL);

  return self->application;
}

/**
 * ballast_import_item_get_experiment:
 * @self: an item
 *
 * Returns: (nullable): the name that the experiment is to have; %NULL if the search found it known or unreadable
 */
const char *
ballast_import_item_get_experiment (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), NULL);

  return self->experiment;
}

/**
 * ballast_import_item_get_name:
 * @self: an item
 *
 * Returns: (nullable): the name that the trial is to have; %NULL if the search found it known or unreadable
 */
const char *
ballast_import_item_get_name (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), NULL);

  return self->name;
}

/**
 * ballast_import_item_set_names:
 * @self: an item
 * @application: (nullable): a name, or %NULL to keep it
 * @experiment: (nullable): a name, or %NULL to keep it
 * @name: (nullable): the trial's name, or %NULL to keep it
 *
 * An item that was refused is ready again.
 */
void
ballast_import_item_set_names (BallastImportItem *self, const char *application, const char *experiment,
                               const char *name)
{
  g_return_if_fail (BALLAST_IS_IMPORT_ITEM (self));

  replace_text (&self->application, application != NULL ? application : self->application);
  replace_text (&self->experiment, experiment != NULL ? experiment : self->experiment);
  replace_text (&self->name, name != NULL ? name : self->name);
  if (ballast_import_item_is_pending (self))
    ballast_import_item_set_result (self, BALLAST_IMPORT_READY, NULL, NULL);
}

gboolean
ballast_import_item_is_chosen (BallastImportItem *self)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT_ITEM (self), FALSE);

  return self->is_chosen;
}

void
ballast_import_item_set_chosen (BallastImportItem *self, gboolean is_chosen)
{
  g_return_if_fail (BALLAST_IS_IMPORT_ITEM (self));

  self->is_chosen = is_chosen;
}

gboolean
ballast_import_item_is_pending (BallastImportItem *self)
{
  BallastImportState state = ballast_import_item_get_state (self);

  return state == BALLAST_IMPORT_READY || state == BALLAST_IMPORT_REFUSED;
}
