/*
 * The library keeps SQLite's rollback journal: its write-ahead log needs shared memory, and so does not work on NFS.
 * Only SQLite may open the file, because closing any other descriptor of it would drop this process's locks.
 */

#include "config.h"

#include "library/ballast-database-private.h"

#include "formats/ballast-portal-private.h"
#include "formats/ballast-reserved-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define APPLICATION_ID 1112298324 /* "BLST" */
#define VERSION 1

#define PATIENCE (5 * G_TIME_SPAN_MINUTE)
#define RETRY_INTERVAL (5 * G_TIME_SPAN_MILLISECOND)
#define STEPS_BETWEEN_CANCEL_CHECKS 500
#define CHANGE_COUNTER_OFFSET 24

/* SQLite takes 512 bytes, of which the journal's name needs 8. */
#define MAX_PATH_LENGTH 504

/* clang-format off */
static const char schema[] =
  "CREATE TABLE trial (\n"
  "  id INTEGER PRIMARY KEY AUTOINCREMENT,\n"
  "  application TEXT NOT NULL,\n"
  "  experiment TEXT NOT NULL,\n"
  "  name TEXT NOT NULL,\n"
  "  format TEXT NOT NULL,\n"
  "  threads INTEGER,\n"
  "  origin TEXT NOT NULL,\n"
  "  fingerprint TEXT NOT NULL,\n"
  "  size INTEGER NOT NULL,\n"
  "  note TEXT NOT NULL DEFAULT '',\n"
  "  added TEXT NOT NULL,\n"
  "  removed TEXT);\n"
  "CREATE UNIQUE INDEX trial_name ON trial (application, experiment, name) WHERE removed IS NULL;\n"
  "CREATE TABLE tag (\n"
  "  trial_id INTEGER NOT NULL REFERENCES trial ON DELETE CASCADE,\n"
  "  name TEXT NOT NULL,\n"
  "  PRIMARY KEY (trial_id, name));\n"
  "CREATE TABLE metadata (\n"
  "  trial_id INTEGER NOT NULL REFERENCES trial ON DELETE CASCADE,\n"
  "  name TEXT NOT NULL,\n"
  "  value TEXT NOT NULL,\n"
  "  distinct_values INTEGER NOT NULL);\n"
  "CREATE INDEX metadata_trial ON metadata (trial_id);\n"
  "CREATE TABLE metric (\n"
  "  trial_id INTEGER NOT NULL REFERENCES trial ON DELETE CASCADE,\n"
  "  position INTEGER NOT NULL,\n"
  "  name TEXT NOT NULL,\n"
  "  unit TEXT NOT NULL,\n"
  "  total REAL,\n"
  "  PRIMARY KEY (trial_id, position));\n"
  "CREATE TABLE derived_metric (\n"
  "  id INTEGER PRIMARY KEY,\n"
  "  trial_id INTEGER NOT NULL REFERENCES trial ON DELETE CASCADE,\n"
  "  name TEXT NOT NULL,\n"
  "  formula TEXT NOT NULL,\n"
  "  UNIQUE (trial_id, name));\n"
  "CREATE TABLE source (\n"
  "  trial_id INTEGER NOT NULL REFERENCES trial ON DELETE CASCADE,\n"
  "  name TEXT NOT NULL,\n"
  "  path TEXT NOT NULL,\n"
  "  is_guess INTEGER NOT NULL,\n"
  "  number INTEGER NOT NULL,\n"
  "  PRIMARY KEY (trial_id, name));\n"
  "CREATE TABLE part (\n"
  "  trial_id INTEGER NOT NULL REFERENCES trial ON DELETE CASCADE,\n"
  "  kind TEXT NOT NULL,\n"
  "  number INTEGER NOT NULL,\n"
  "  piece INTEGER NOT NULL,\n"
  "  size INTEGER NOT NULL,\n"
  "  checksum INTEGER NOT NULL,\n"
  "  data BLOB NOT NULL,\n"
  "  PRIMARY KEY (trial_id, kind, number, piece));\n"
  "PRAGMA application_id = " G_STRINGIFY (APPLICATION_ID) ";\n"
  "PRAGMA user_version = " G_STRINGIFY (VERSION) ";\n";
/* clang-format on */

struct _BallastDatabase
{
  sqlite3 *handle;
  char *path;
  BallastDatabaseUse use;
  GCancellable *cancellable;
  GTimeSpan patience;
  gint64 waits_since;
  GError *error;
};

void
ballast_database_fail (BallastDatabase *self, GQuark domain, int code, const char *format, ...)
{
  va_list arguments;

  if (self->error != NULL)
    return;

  g_autofree char *name = g_filename_display_name (self->path);

  va_start (arguments, format);
  self->error = g_error_new_valist (domain, code, format, arguments);
  va_end (arguments);
  g_prefix_error (&self->error, "%s: ", name);
}

gboolean
ballast_database_has_failed (BallastDatabase *self)
{
  return self->error != NULL || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error);
}

static void
fail_as_locked (BallastDatabase *self)
{
  ballast_database_fail (self, G_IO_ERROR, G_IO_ERROR_BUSY, _ ("Another program keeps the library locked."));
}

static void
fail_as_moved (BallastDatabase *self)
{
  ballast_database_fail (self, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
                         _ ("The library was moved, replaced or deleted while it was in use."));
}

static void
fail_without_locks (BallastDatabase *self)
{
  ballast_database_fail (self, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("The library’s file system cannot lock files. BALLAST_LIBRARY chooses another place."));
}

static gboolean
check (BallastDatabase *self, int status)
{
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
    return TRUE;
  if (ballast_database_has_failed (self))
    return FALSE;

  int cause = sqlite3_system_errno (self->handle);
  int detail = sqlite3_extended_errcode (self->handle);
  /* It can quote a damaged schema. */
  g_autofree char *message = g_utf8_make_valid (sqlite3_errmsg (self->handle), -1);

  if (status == SQLITE_NOTADB)
    ballast_database_fail (self, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("This is not a Ballast library."));
  else if (status == SQLITE_BUSY)
    fail_as_locked (self);
  else if (status == SQLITE_FULL)
    ballast_database_fail (self, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                           _ ("The disk of the library or of the temporary folder is full. Nothing was changed."));
  else if (status == SQLITE_IOERR && (detail == SQLITE_IOERR_LOCK || detail == SQLITE_IOERR_RDLOCK))
    fail_without_locks (self);
  else if (status == SQLITE_READONLY && detail == SQLITE_READONLY_DBMOVED)
    fail_as_moved (self);
  else if (status == SQLITE_READONLY && detail == SQLITE_READONLY_ROLLBACK)
    ballast_database_fail (
        self, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
        _ ("A change to the library was interrupted. Someone who may write to it must open it once."));
  else if (status == SQLITE_READONLY)
    ballast_database_fail (self, G_IO_ERROR, G_IO_ERROR_READ_ONLY, _ ("The library or its folder is read-only."));
  else if (status == SQLITE_CORRUPT || status == SQLITE_ERROR)
    ballast_database_fail (self, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("The library is damaged: %s"), message);
  else if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && cause != 0)
    ballast_database_fail (self, G_IO_ERROR, g_io_error_from_errno (cause), "%s: %s", sqlite3_errstr (status),
                           g_strerror (cause));
  else
    ballast_database_fail (self, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", message);
  return FALSE;
}

static void
run_script (BallastDatabase *self, const char *sql)
{
  if (!ballast_database_has_failed (self))
    check (self, sqlite3_exec (self->handle, sql, NULL, NULL, NULL));
}

static int
bind_bytes (sqlite3_stmt *statement, int position, GBytes *bytes)
{
  return sqlite3_bind_blob64 (statement, position, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                              SQLITE_TRANSIENT);
}

static sqlite3_stmt *
prepare (BallastDatabase *self, const char *sql, const char *types, va_list arguments)
{
  sqlite3_stmt *statement = NULL;

  if (ballast_database_has_failed (self) || !check (self, sqlite3_prepare_v2 (self->handle, sql, -1, &statement, NULL)))
    return NULL;

  for (int i = 0; types[i] != '\0'; i++)
    if (types[i] == 'i')
      check (self, sqlite3_bind_int64 (statement, i + 1, va_arg (arguments, gint64)));
    else if (types[i] == 'd')
      check (self, sqlite3_bind_double (statement, i + 1, va_arg (arguments, double)));
    else if (types[i] == 's')
      check (self, sqlite3_bind_text (statement, i + 1, va_arg (arguments, const char *), -1, SQLITE_TRANSIENT));
    else
      check (self, bind_bytes (statement, i + 1, va_arg (arguments, GBytes *)));
  return statement;
}

sqlite3_stmt *
ballast_database_query (BallastDatabase *self, const char *sql, const char *types, ...)
{
  va_list arguments;

  va_start (arguments, types);
  sqlite3_stmt *rows = prepare (self, sql, types, arguments);
  va_end (arguments);
  return rows;
}

gboolean
ballast_database_next_row (BallastDatabase *self, sqlite3_stmt *rows)
{
  if (ballast_database_has_failed (self))
    return FALSE;

  int status = sqlite3_step (rows);

  return check (self, status) && status == SQLITE_ROW;
}

guint
ballast_database_run (BallastDatabase *self, const char *sql, const char *types, ...)
{
  va_list arguments;

  va_start (arguments, types);
  g_autoptr (sqlite3_stmt) statement = prepare (self, sql, types, arguments);
  va_end (arguments);

  ballast_database_next_row (self, statement);
  return self->error == NULL ? sqlite3_changes (self->handle) : 0;
}

char *
ballast_row_dup_text (sqlite3_stmt *rows, int column)
{
  return g_utf8_make_valid ((const char *) sqlite3_column_text (rows, column) ?: "", -1);
}

static int
wait_for_lock (void *data, int n_tries)
{
  BallastDatabase *self = data;

  /* SQLite takes NFS without its lock service for a busy file. */
  if (errno == ENOLCK)
    fail_without_locks (self);
  errno = 0;

  /* A change that outgrows its cache just goes on if it gets no lock, and each statement would wait anew. */
  if (n_tries == 0)
    self->waits_since = g_get_monotonic_time ();
  if (g_get_monotonic_time () - self->waits_since >= self->patience)
    fail_as_locked (self);
  if (ballast_database_has_failed (self))
    return FALSE;

  g_usleep (RETRY_INTERVAL);
  return TRUE;
}

static int
is_cancelled (void *data)
{
  return g_cancellable_is_cancelled (((BallastDatabase *) data)->cancellable);
}

static void
connect_to (BallastDatabase *self, const char *path)
{
  int flags = SQLITE_OPEN_READWRITE | (self->use == BALLAST_DATABASE_CREATE ? SQLITE_OPEN_CREATE : 0);

  sqlite3_close (g_steal_pointer (&self->handle));
  if (ballast_database_has_failed (self) || !check (self, sqlite3_open_v2 (path, &self->handle, flags, NULL)))
    return;

  sqlite3_busy_handler (self->handle, wait_for_lock, self);
  sqlite3_progress_handler (self->handle, STEPS_BETWEEN_CANCEL_CHECKS, is_cancelled, self);

  /* A library may come from anyone. */
  sqlite3_db_config (self->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  sqlite3_db_config (self->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
  sqlite3_db_config (self->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
  sqlite3_db_config (self->handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  sqlite3_db_config (self->handle, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
}

/* Whether the file has no tables yet. Fails unless it is that, or a library that this release can use. */
static gboolean
is_blank (BallastDatabase *self)
{
  g_autoptr (sqlite3_stmt) rows =
      ballast_database_query (self,
                              "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
                              "FROM pragma_application_id, pragma_user_version",
                              "");

  if (!ballast_database_next_row (self, rows))
    return FALSE;

  int application = sqlite3_column_int (rows, 0);
  int version = sqlite3_column_int (rows, 1);

  if (application == 0 && version == 0 && sqlite3_column_int (rows, 2) == 0)
    return TRUE;
  if (application != APPLICATION_ID || version < 1)
    check (self, SQLITE_NOTADB);
  else if (version > VERSION)
    ballast_database_fail (self, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
                           _ ("A newer Ballast made this library: it has version %d, and this release reads version "
                              "%d. It was left as it is."),
                           version, VERSION);
  return FALSE;
}

static void
make_folder (BallastDatabase *self)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  int cause = g_mkdir_with_parents (folder, 0700) != 0 ? errno : 0;

  if (cause != 0)
    ballast_database_fail (self, G_IO_ERROR, g_io_error_from_errno (cause), _ ("Its folder cannot be made: %s"),
                           g_strerror (cause));
  /* SQLite would try again read-only, and report that the file is missing. */
  else if (faccessat (AT_FDCWD, folder, W_OK, AT_EACCESS) != 0)
    check (self, SQLITE_READONLY);
}

/* SQLite resolves links. The end of the path need not exist yet. */
static gsize
measure_real_path (const char *path)
{
  g_autofree char *start = g_strdup (path);
  g_autofree char *real = NULL;

  for (char *slash = NULL; (real = realpath (start, NULL)) == NULL && (slash = strrchr (start, '/')) != NULL;)
    *slash = '\0';
  return (real != NULL ? strlen (real) : 0) + strlen (path) - strlen (start);
}

BallastDatabase *
ballast_database_open (const char *path, BallastDatabaseUse use, GCancellable *cancellable)
{
  BallastDatabase *self = g_new0 (BallastDatabase, 1);
  g_autofree char *folder = g_path_get_dirname (path);
  struct stat status;
  gboolean is_found = stat (path, &status) == 0;
  gboolean is_missing = !is_found && errno == ENOENT;

  self->path = g_strdup (path);
  self->use = use;
  self->patience = PATIENCE;
  g_set_object (&self->cancellable, cancellable);

  ballast_reserve_for_library (path);
  if (is_found && !S_ISREG (status.st_mode))
    ballast_database_fail (self, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("A library is a file, and this is none."));
  if (ballast_portal_is_wrapper (folder))
    ballast_database_fail (self, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                           _ ("A library needs its whole folder, which the sandbox hides. Grant it with: %s"),
                           "flatpak override --user --filesystem=FOLDER " BALLAST_APP_ID);
  if (MAX (strlen (path), measure_real_path (path)) > MAX_PATH_LENGTH)
    ballast_database_fail (self, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("A library’s path may have at most %d bytes."),
                           MAX_PATH_LENGTH);
  if (is_missing && use == BALLAST_DATABASE_CREATE && self->error == NULL)
    make_folder (self);

  connect_to (self, is_missing && use != BALLAST_DATABASE_CREATE ? ":memory:" : path);

  gboolean needs_tables = is_blank (self);

  /* SQLite takes a file of one byte for an empty one. */
  if (needs_tables && is_found && status.st_size == 1)
    check (self, SQLITE_NOTADB);
  if (needs_tables && use != BALLAST_DATABASE_CREATE)
    connect_to (self, ":memory:");
  else if (needs_tables)
    run_script (self, "PRAGMA auto_vacuum = FULL");

  /* With this journal, only EXTRA makes a commit outlast a power cut that follows it closely. */
  if (use != BALLAST_DATABASE_READ)
    run_script (self, "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = FAST");
  return self;
}

void
ballast_database_free (BallastDatabase *self)
{
  sqlite3_close (self->handle);
  g_free (self->path);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->error);
  g_free (self);
}

BallastDatabase *
ballast_database_begin (BallastDatabase *self)
{
  /* An import prepares its trial for a long time before it gets here. */
  if (self->use != BALLAST_DATABASE_READ)
    ballast_database_require_same_file (self);

  /* A writer that began as a reader could not wait for its turn. */
  run_script (self, self->use == BALLAST_DATABASE_READ ? "BEGIN" : "BEGIN IMMEDIATE");
  if (is_blank (self))
    run_script (self, schema);
  return self;
}

gboolean
ballast_database_commit (BallastDatabase *self, GError **error)
{
  if (self->handle != NULL && !sqlite3_get_autocommit (self->handle))
    run_script (self, "COMMIT");
  if (self->error == NULL)
    return TRUE;

  /* After a failed write, SQLite plays its journal back only at the next read. */
  if (self->handle != NULL && self->use != BALLAST_DATABASE_READ)
    {
      sqlite3_progress_handler (self->handle, 0, NULL, NULL);
      sqlite3_busy_handler (self->handle, NULL, NULL);
      sqlite3_exec (self->handle, "ROLLBACK", NULL, NULL, NULL);
      sqlite3_exec (self->handle, "PRAGMA user_version", NULL, NULL, NULL);
    }
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

void
ballast_database_detach (BallastDatabase *self, GTimeSpan patience)
{
  g_clear_object (&self->cancellable);
  self->patience = patience;
}

void
ballast_database_require_same_file (BallastDatabase *self)
{
  int has_moved = FALSE;

  if (self->error == NULL)
    sqlite3_file_control (self->handle, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  if (has_moved)
    fail_as_moved (self);
}

gint64
ballast_database_get_last_id (BallastDatabase *self)
{
  return self->error == NULL ? sqlite3_last_insert_rowid (self->handle) : 0;
}

guint64
ballast_database_read_stamp (const char *path)
{
  sqlite3 *handle = NULL;
  sqlite3_file *file = NULL;
  guint32 n_changes = 0;
  struct stat status;

  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return 0;

  if (sqlite3_open_v2 (path, &handle, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
      sqlite3_file_control (handle, "main", SQLITE_FCNTL_FILE_POINTER, (void *) &file) == SQLITE_OK &&
      file->pMethods != NULL)
    {
      struct stat log;

      file->pMethods->xRead (file, &n_changes, sizeof n_changes, CHANGE_COUNTER_OFFSET);

      /* Another program may have switched to a write-ahead log, which takes the changes instead. */
      if (stat (sqlite3_filename_wal (sqlite3_db_filename (handle, "main")), &log) == 0 && log.st_size > 0)
        {
          n_changes += log.st_size;
          status.st_mtim = log.st_mtim;
        }
    }
  sqlite3_close (handle);

  /* The counter tells changes within one tick of the clock apart, and the time tells files apart. */
  return (guint64) n_changes << 32 | (guint32) (status.st_mtim.tv_sec ^ status.st_mtim.tv_nsec);
}
