#pragma once

#include "formats/ballast-folder-private.h"

G_BEGIN_DECLS

/* A mapped file of a version 4 database. Numbers in it are little-endian, and need not be aligned. */
typedef struct _BallastHpcDbFile BallastHpcDbFile;

typedef enum
{
  BALLAST_HPC_META_DB,
  BALLAST_HPC_PROFILE_DB,
  BALLAST_HPC_CCT_DB,
} BallastHpcDbKind;

#define BALLAST_HPC_DB_MAGIC "HPCTOOLKIT"

/* Records whose stride is at least the size that was asked for. */
typedef struct
{
  const guint8 *first;
  guint64 count;
  guint stride;
} BallastHpcArray;

/* NULL if the folder has no such file. */
char *ballast_hpc_db_find (const BallastFolder *folder, BallastHpcDbKind kind);

/* A file of up to @copy_limit bytes is copied, not mapped. All errors of these functions name the file. */
BallastHpcDbFile *ballast_hpc_db_file_open (const BallastFolder *folder, BallastHpcDbKind kind, gsize copy_limit,
                                            GError **error);
void ballast_hpc_db_file_free (BallastHpcDbFile *self);
guint64 ballast_hpc_db_file_get_size (const BallastHpcDbFile *self);

/* FALSE for good once a mapped file was written to: reading it could crash, or give another run's values. Looks at most
 * once a millisecond. */
gboolean ballast_hpc_db_file_is_intact (BallastHpcDbFile *self);

/* These return NULL or FALSE if what is asked for does not lie within the file. */
const guint8 *ballast_hpc_db_file_get (const BallastHpcDbFile *self, guint64 offset, guint64 size, GError **error);
const guint8 *ballast_hpc_db_file_get_section (const BallastHpcDbFile *self, guint place, guint64 size, GError **error);
const char *ballast_hpc_db_file_get_string (BallastHpcDbFile *self, guint64 offset, GError **error);
gboolean ballast_hpc_db_file_get_array (const BallastHpcDbFile *self, guint64 offset, guint64 count, guint stride,
                                        guint size, BallastHpcArray *array, GError **error);

/* Says that the file is damaged at this offset, and returns FALSE. */
gboolean ballast_hpc_db_file_fail (const BallastHpcDbFile *self, guint64 offset, GError **error);

static inline const guint8 *
ballast_hpc_array_at (const BallastHpcArray *self, guint64 index)
{
  return self->first + index * self->stride;
}

static inline guint16
ballast_hpc_u16 (const guint8 *at)
{
  return (guint16) (at[0] | at[1] << 8);
}

static inline guint32
ballast_hpc_u32 (const guint8 *at)
{
  return ballast_hpc_u16 (at) | (guint32) ballast_hpc_u16 (at + 2) << 16;
}

static inline guint64
ballast_hpc_u64 (const guint8 *at)
{
  return ballast_hpc_u32 (at) | (guint64) ballast_hpc_u32 (at + 4) << 32;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastHpcDbFile, ballast_hpc_db_file_free)

G_END_DECLS
