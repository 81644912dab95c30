#pragma once

#include "app/ballast-row-list.h"

G_BEGIN_DECLS

/* Both give the metrics of @columns, an array of BallastTreeColumn. */

/* Writes these rows of @tree under a header. */
gboolean ballast_write_rows (BallastTree *tree, GArray *rows, GArray *columns, BallastExportFormat format,
                             GOutputStream *stream, GCancellable *cancellable, GError **error);

/*
 * Writes all that @rows shows once everything is expanded, as CSV, in a worker thread. The file gets the ending .csv if
 * it lacks it, and is written beside its place and then renamed. With @is_folded, it is the trial's call paths as
 * folded stacks, and the ending is .folded.
 */
void ballast_export_view_async (BallastRowList *rows, GArray *columns, GFile *file, gboolean is_folded,
                                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

/* Returns a sentence on what was written. */
char *ballast_export_view_finish (GAsyncResult *result, GError **error);

G_END_DECLS
