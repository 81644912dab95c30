#include "library/ballast-library-private.h"

#include "model/ballast-arrays-private.h"
#include "formats/ballast-format-private.h"

#include <glib/gi18n-lib.h>

struct _BallastLibraryEntry
{
  GObject parent_instance;

  gint64 id;
  char *application;
  char *experiment;
  char *name;
  char *path;
  char *format;
  char *origin;
  char *fingerprint;
  char *note;
  guint n_threads;
  guint64 size;
  GDateTime *date;
  GStrv tags;
};

G_DEFINE_FINAL_TYPE (BallastLibraryEntry, ballast_library_entry, G_TYPE_OBJECT)

static void
ballast_library_entry_finalize (GObject *object)
{
  BallastLibraryEntry *self = BALLAST_LIBRARY_ENTRY (object);

  g_free (self->application);
  g_free (self->experiment);
  g_free (self->name);
  g_free (self->path);
  g_free (self->format);
  g_free (self->origin);
  g_free (self->fingerprint);
  g_free (self->note);
  g_clear_pointer (&self->date, g_date_time_unref);
  g_strfreev (self->tags);

  G_OBJECT_CLASS (ballast_library_entry_parent_class)->finalize (object);
}

static void
ballast_library_entry_class_init (BallastLibraryEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_library_entry_finalize;
}

static void
ballast_library_entry_init (BallastLibraryEntry *self)
{
}

/**
 * ballast_library_join_path:
 * @application: an application's name
 * @experiment: (nullable): an experiment's name
 * @name: (nullable): a trial's name
 *
 * Returns: (transfer full): %BALLAST_LIBRARY_PREFIX and the names, which ballast_library_split_path() gives back
 */
char *
ballast_library_join_path (const char *application, const char *experiment, const char *name)
{
  const char *names[] = { application, experiment, name };
  GString *path = g_string_new (BALLAST_LIBRARY_PREFIX);

  for (guint i = 0; i < G_N_ELEMENTS (names) && names[i] != NULL; i++)
    {
      g_string_append (path, i > 0 ? "/" : "");
      for (const char *at = names[i]; *at != '\0'; at++)
        g_string_append_c (g_string_append (path, *at == '/' || *at == '\\' ? "\\" : ""), *at);
    }
  return g_string_free (path, FALSE);
}

/* @rows is at a row of ballast_library_select(). */
static BallastLibraryEntry *
read_entry (sqlite3_stmt *rows)
{
  BallastLibraryEntry *self = g_object_new (BALLAST_TYPE_LIBRARY_ENTRY, NULL);
  char **texts[] = {
    &self->application, &self->experiment, &self->name, &self->format, &self->fingerprint, &self->note
  };
  int column = 0;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    *texts[i] = ballast_row_dup_text (rows, column++);
  self->origin = g_strdup ((const char *) sqlite3_column_text (rows, column++) ?: "");
  self->id = sqlite3_column_int64 (rows, column++);
  self->n_threads = sqlite3_column_int64 (rows, column++);
  self->size = sqlite3_column_int64 (rows, column++);

  g_autofree char *added = ballast_row_dup_text (rows, column++);
  g_autofree char *tags = ballast_row_dup_text (rows, column++);

  self->date = g_date_time_new_from_iso8601 (added, NULL) ?: g_date_time_new_from_unix_utc (0);
  self->tags = g_strsplit (tags, "\n", -1);
  /* SQLite promises no order for group_concat(). */
  qsort ((void *) self->tags, g_strv_length (self->tags), sizeof (char *), ballast_compare_texts);
  self->path = ballast_library_join_path (self->application, self->experiment, self->name);
  return self;
}

GPtrArray *
ballast_library_select (BallastDatabase *database, const char *condition, const char *parameter)
{
  g_autofree char *sql =
      g_strconcat ("SELECT application, experiment, name, format, fingerprint, note, origin, id, threads, size, added, "
                   "(SELECT group_concat(name, char(10)) FROM tag WHERE trial_id = trial.id) "
                   "FROM trial WHERE ",
                   condition, NULL);
  g_autoptr (sqlite3_stmt) rows = ballast_database_query (database, sql, parameter != NULL ? "s" : "", parameter);
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_object_unref);

  while (ballast_database_next_row (database, rows))
    g_ptr_array_add (entries, read_entry (rows));
  return entries;
}

BallastLibraryEntry *
ballast_library_select_id (BallastDatabase *database, gint64 id)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, id);
  g_autoptr (GPtrArray) entries = ballast_library_select (database, "id = ?", number);

  if (entries->len > 0)
    return g_object_ref (entries->pdata[0]);

  ballast_database_fail (database, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
                         _ ("The trial is no longer in the library."));
  return NULL;
}

gint64
ballast_library_entry_get_id (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), 0);

  return self->id;
}

const char *
ballast_library_entry_get_application (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return self->application;
}

const char *
ballast_library_entry_get_experiment (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return self->experiment;
}

const char *
ballast_library_entry_get_name (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return self->name;
}

/**
 * ballast_library_entry_get_path:
 * @self: an entry
 *
 * Returns: what ballast_trial_open() takes to open it
 */
const char *
ballast_library_entry_get_path (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return self->path;
}

/**
 * ballast_library_entry_get_origin:
 * @self: an entry
 *
 * Returns: (type filename): where the profile lay when it was added
 */
const char *
ballast_library_entry_get_origin (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return self->origin;
}

const char *
ballast_library_entry_get_format (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return self->format;
}

const char *
ballast_library_entry_get_format_title (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return ballast_formats_get_title (self->format);
}

const char *
ballast_library_entry_get_fingerprint (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return self->fingerprint;
}

guint
ballast_library_entry_get_n_threads (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), 0);

  return self->n_threads;
}

/**
 * ballast_library_entry_get_date:
 * @self: an entry
 *
 * Returns: (transfer none): when it was added, in UTC
 */
GDateTime *
ballast_library_entry_get_date (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return self->date;
}

guint64
ballast_library_entry_get_size (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), 0);

  return self->size;
}

/**
 * ballast_library_entry_get_tags:
 * @self: an entry
 *
 * Returns: (array zero-terminated=1) (transfer none): its tags, sorted
 */
const char *const *
ballast_library_entry_get_tags (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return (const char *const *) self->tags;
}

const char *
ballast_library_entry_get_note (BallastLibraryEntry *self)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY_ENTRY (self), NULL);

  return self->note;
}
