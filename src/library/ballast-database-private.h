#pragma once

#include "model/ballast-types.h"

#include <sqlite3.h>

G_BEGIN_DECLS

/*
 * One connection to a library's file, for one thread at a time. The first failure is kept, and makes every later call
 * do nothing, so a piece of work is a plain list of statements with ballast_database_commit() at its end.
 */
typedef struct _BallastDatabase BallastDatabase;

typedef enum
{
  BALLAST_DATABASE_READ,
  BALLAST_DATABASE_CHANGE,
  BALLAST_DATABASE_CREATE, /* the other two take a missing file for an empty library, and make nothing */
} BallastDatabaseUse;

/* No transaction is begun. */
BallastDatabase *ballast_database_open (const char *path, BallastDatabaseUse use, GCancellable *cancellable);

/* Takes back what was not committed. */
void ballast_database_free (BallastDatabase *self);

/* Waits for other writers, and makes the tables of a new library. Returns @self. */
BallastDatabase *ballast_database_begin (BallastDatabase *self);

/* Ends the transaction, if there is one. Gives the failure that was kept, and forgets it. */
gboolean ballast_database_commit (BallastDatabase *self, GError **error);

/* For a connection that outlives the call that opened it. From now on it waits for a lock only this long. */
void ballast_database_detach (BallastDatabase *self, GTimeSpan patience);

/* Fails if another file has taken this one's name, as the other's journal would be mistaken for ours. */
void ballast_database_require_same_file (BallastDatabase *self);

/* @types has a letter for each parameter: i for a gint64, d for a double, s for a nullable text, b for GBytes. */
sqlite3_stmt *ballast_database_query (BallastDatabase *self, const char *sql, const char *types, ...);
gboolean ballast_database_next_row (BallastDatabase *self, sqlite3_stmt *rows);

/* Returns how many rows were changed. */
guint ballast_database_run (BallastDatabase *self, const char *sql, const char *types, ...);

/* Valid UTF-8 whatever the file holds; empty for NULL. */
char *ballast_row_dup_text (sqlite3_stmt *rows, int column);

void ballast_database_fail (BallastDatabase *self, GQuark domain, int code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Also notices a cancellation. */
gboolean ballast_database_has_failed (BallastDatabase *self);

/* The id of the row that was last inserted. */
gint64 ballast_database_get_last_id (BallastDatabase *self);

/* See ballast_library_get_stamp(). */
guint64 ballast_database_read_stamp (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastDatabase, ballast_database_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

G_END_DECLS
