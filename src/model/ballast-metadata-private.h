#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* Names and values, the trial's and each thread's. All text is interned, and so is compared by address. */
typedef struct _BallastMetadata BallastMetadata;

BallastMetadata *ballast_metadata_new (void);
void ballast_metadata_free (BallastMetadata *self);
void ballast_metadata_set (BallastMetadata *self, guint handle, const char *name, const char *value);

/* Sorts the keys, and works out what the threads with these handles share. */
void ballast_metadata_seal (BallastMetadata *self, const guint32 *handles, guint n_handles);

guint ballast_metadata_count (const BallastMetadata *self);
guint ballast_metadata_find (const BallastMetadata *self, const char *name);
const char *ballast_metadata_get_name (const BallastMetadata *self, guint key);
const char *ballast_metadata_get_value (const BallastMetadata *self, guint key, guint handle);
guint ballast_metadata_count_values (const BallastMetadata *self, guint key);

G_END_DECLS
