#pragma once

#include "views/ballast-view.h"

G_BEGIN_DECLS

/**
 * BallastExportFormat:
 * @BALLAST_EXPORT_FORMAT_CSV: comma-separated
 * @BALLAST_EXPORT_FORMAT_TSV: tab-separated, as a spreadsheet takes it from the clipboard
 */
typedef enum
{
  BALLAST_EXPORT_FORMAT_CSV,
  BALLAST_EXPORT_FORMAT_TSV,
} BallastExportFormat;

/*
 * Writes a header and these rows with the columns of `ballast-cli report`, for the measure's metric, and then the
 * inclusive and exclusive value of each of @other_metrics. Raw values, the same in every locale.
 */
BALLAST_EXPORT gboolean ballast_view_export_rows (BallastView *self, const guint *rows, guint n_rows,
                                                  const BallastMeasure *measure, const guint *other_metrics,
                                                  guint n_other_metrics, BallastExportFormat format,
                                                  GOutputStream *stream, GCancellable *cancellable, GError **error);

G_END_DECLS
