#pragma once

#include "formats/ballast-archive-private.h"

#include <archive_entry.h>

G_BEGIN_DECLS

/* The entries of a tar or zip archive, with the checks that libarchive leaves out. It stays in one thread. */
typedef struct _BallastArchiveReader BallastArchiveReader;

typedef struct
{
  const void *data;
  gsize length;
  gint64 offset; /* in the entry; a sparse one has gaps */
  gboolean is_end;
} BallastArchiveBlock;

BallastArchiveReader *ballast_archive_reader_open (const char *path, BallastProgress *progress,
                                                   GCancellable *cancellable, GError **error);
void ballast_archive_reader_free (BallastArchiveReader *self);

/* *entry is NULL after the last one. What is unpacked to find it is taken from @allowance. */
gboolean ballast_archive_reader_next (BallastArchiveReader *self, BallastAllowance *allowance,
                                      struct archive_entry **entry, GError **error);
gboolean ballast_archive_reader_read (BallastArchiveReader *self, BallastArchiveBlock *block, GError **error);

/* After the last entry: fails unless the archive is whole. What follows its end mark is taken from @allowance. */
gboolean ballast_archive_reader_finish (BallastArchiveReader *self, BallastAllowance *allowance, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastArchiveReader, ballast_archive_reader_free)

G_END_DECLS
