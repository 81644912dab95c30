#pragma once

#include "model/ballast-progress.h"

G_BEGIN_DECLS

/* An archive that lies unpacked in a private folder. Where @self is nullable, NULL stands for no archive at all. */
typedef struct _BallastUnpacked BallastUnpacked;

/* Unpacks @path, which may lie in the archive @outer, into @folder. The caller removes that, also after an error. */
BallastUnpacked *ballast_unpacked_new (const char *path, const BallastUnpacked *outer, const char *folder,
                                       BallastProgress *progress, GCancellable *cancellable, GError **error);
void ballast_unpacked_free (BallastUnpacked *self);

/* @text with the archive's path in place of the private folder, which means nothing to the user. Nullable. */
char *ballast_unpacked_translate (const BallastUnpacked *self, const char *text);

/* Likewise for a path, with the endings of archives left off. */
char *ballast_unpacked_name_run (const BallastUnpacked *self, const char *path);

/* A notice on all entries that were left out, or NULL. */
char *ballast_unpacked_count_left_out (const BallastUnpacked *self);

/* A notice on those that may have been part of the profile at @path, or NULL. Nullable. */
char *ballast_unpacked_describe_gap (const BallastUnpacked *self, const char *path);

G_END_DECLS
