#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/*
 * A gzip file that is written beside its target, and takes its place only once it is whole. Freeing it before that
 * leaves nothing behind. Errors give the cause alone: the caller adds the file's name.
 */
typedef struct _BallastOutput BallastOutput;

BallastOutput *ballast_output_open (const char *path, GCancellable *cancellable, GError **error);
void ballast_output_free (BallastOutput *self);

/* Before the first write: prefers speed to size. */
void ballast_output_hurry (BallastOutput *self);

/* After a fault or a cancellation nothing more is written, and ballast_output_commit() tells why. */
void ballast_output_write (BallastOutput *self, const void *data, gsize length);
gboolean ballast_output_has_stopped (BallastOutput *self);

/* Fails with BALLAST_ERROR_LIMIT if the file would inflate further than a reader allows. */
gboolean ballast_output_commit (BallastOutput *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastOutput, ballast_output_free)

G_END_DECLS
