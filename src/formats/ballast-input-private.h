#pragma once

#include "model/ballast-progress.h"

G_BEGIN_DECLS

/*
 * The bytes of a regular file, inflated if they are gzip data. A large gzip file is inflated by a second thread, ahead
 * of the reader. Errors give the cause alone: the caller adds the file's name.
 */
typedef struct _BallastInput BallastInput;

/* @progress and @cancellable may be NULL. */
BallastInput *ballast_input_open (const char *path, BallastProgress *progress, GCancellable *cancellable,
                                  GError **error);
void ballast_input_free (BallastInput *self);

/*
 * The next block, which is valid until the next call and may be changed in place. *length is 0 at the end, by when the
 * checksum has been verified.
 */
gboolean ballast_input_read (BallastInput *self, guint8 **data, gsize *length, GError **error);

/* Up to @limit bytes from the start of the file's content. Damage further on is no error. */
GBytes *ballast_input_read_head (const char *path, gsize limit, GError **error);

#define BALLAST_MAX_EXPANSION 500

/* How many bytes a compressed file of this size may give. */
guint64 ballast_get_expansion_limit (goffset size);
gboolean ballast_check_expansion (goffset size, guint64 n_inflated, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastInput, ballast_input_free)

G_END_DECLS
