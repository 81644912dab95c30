#pragma once

#include "model/ballast-arrays-private.h"

G_BEGIN_DECLS

typedef struct _BallastPairList BallastPairList;

/*
 * Maps two numbers to an index. It is fastest where the first numbers count up from 0 and have few second ones each:
 * what a file lists together then lies together in memory, where a hash table would scatter it. Any other keys are
 * hashed.
 */
typedef struct
{
  BallastPairList *lists; /* by the first number */
  guint n_lists;
  guint64 n_inserted;
  GArray *pool;       /* nullable */
  GHashTable *hashed; /* nullable */
} BallastPairTable;

/* A table of zeros is empty, as is a cleared one. */
void ballast_pair_table_clear (BallastPairTable *self);

/* BALLAST_NONE if the pair is absent. */
guint ballast_pair_table_lookup (const BallastPairTable *self, guint32 first, guint32 second);

/* Replaces the index that the pair had. */
void ballast_pair_table_insert (BallastPairTable *self, guint32 first, guint32 second, guint index);

/* The pair's index, which becomes @index if it had none. */
guint ballast_pair_table_ensure (BallastPairTable *self, guint32 first, guint32 second, guint index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastPairTable, ballast_pair_table_clear)

G_END_DECLS
