#pragma once

#include "model/ballast-packer-private.h"

G_BEGIN_DECLS

/* Names and values, the trial's and each thread's. All text is interned, and so is compared by address. */
typedef struct _BallastMetadata BallastMetadata;

BallastMetadata *ballast_metadata_new (void);
void ballast_metadata_free (BallastMetadata *self);
void ballast_metadata_set (BallastMetadata *self, guint handle, const char *name, const char *value);

/*
 * Most threads list the same keys in the same order, with the same values. If this pair is the one that is due, and the
 * thread before had it too, this sets it and returns TRUE. The texts need not be interned.
 */
gboolean ballast_metadata_repeat (BallastMetadata *self, guint handle, const char *name, const char *value);

/* Sorts the keys, and works out what the threads with these handles share. */
void ballast_metadata_seal (BallastMetadata *self, const guint32 *handles, guint n_handles);

guint ballast_metadata_count (const BallastMetadata *self);
guint ballast_metadata_find (const BallastMetadata *self, const char *name);
const char *ballast_metadata_get_name (const BallastMetadata *self, guint key);
const char *ballast_metadata_get_value (const BallastMetadata *self, guint key, guint handle);
guint ballast_metadata_count_values (const BallastMetadata *self, guint key);

/* The distinct values that any thread has for @key, in no order. */
GPtrArray *ballast_metadata_list_values (const BallastMetadata *self, guint key);

/* For sealed metadata. Unpacking fills new metadata, and leaves it sealed. */
void ballast_metadata_pack (const BallastMetadata *self, BallastPacker *packer);
void ballast_metadata_unpack (BallastMetadata *self, BallastUnpacker *unpacker);

/* As they were set: the whole trial's value, or NULL; and the handles of the threads with a value of their own. */
const char *ballast_metadata_get_trial_value (const BallastMetadata *self, guint key);
GArray *ballast_metadata_list_owners (const BallastMetadata *self, guint key);

G_END_DECLS
