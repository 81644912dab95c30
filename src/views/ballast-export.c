#include "views/ballast-export.h"

#include "ballast-enum-types.h"
#include "views/ballast-csv-private.h"
#include "views/ballast-view-private.h"

#include <math.h>

typedef struct
{
  BallastView *view;
  const BallastMeasure *measure;
  const guint *other_metrics;
  guint n_other_metrics;
} Export;

static void
add_header (gconstpointer data, BallastCsv *csv)
{
  const Export *self = data;
  static const char *const keys[] = { "kind",      "name",      "full_name", "file", "line",
                                      "inclusive", "exclusive", "calls",     "basis" };

  g_string_append (csv->text, "depth");
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    ballast_csv_add_text (csv, keys[i]);
  for (guint i = 0; i < 2 * self->n_other_metrics; i++)
    {
      BallastMetric *metric = ballast_trial_get_metric (self->view->trial, self->other_metrics[i / 2]);
      g_autofree char *key = g_strjoin (" ", metric->name, ballast_get_nick (BALLAST_TYPE_QUANTITY, i % 2), NULL);

      ballast_csv_add_text (csv, key);
    }
}

static void
add_row (gconstpointer data, BallastCsv *csv, guint row)
{
  const Export *self = data;
  BallastView *view = self->view;
  BallastMeasure measure = *self->measure;
  guint line = ballast_view_get_line (view, row);

  ballast_csv_append_number (csv->text, ballast_view_get_depth (view, row));
  ballast_csv_add_text (csv, ballast_get_nick (BALLAST_TYPE_KIND, ballast_view_get_row_kind (view, row)));
  ballast_csv_add_text (csv, ballast_view_get_name (view, row));
  ballast_csv_add_text (csv, ballast_view_get_full_name (view, row));
  ballast_csv_add_text (csv, ballast_view_get_file (view, row));
  ballast_csv_add_number (csv, line > 0 ? (double) line : NAN);
  for (BallastQuantity quantity = BALLAST_QUANTITY_INCLUSIVE; quantity <= BALLAST_QUANTITY_CALLS; quantity++)
    ballast_csv_add_number (csv, ballast_view_get_value (view, row, quantity, &measure));
  ballast_csv_add_text (csv, ballast_get_nick (BALLAST_TYPE_BASIS, ballast_view_get_basis (view, row)));

  for (guint i = 0; i < 2 * self->n_other_metrics; i++)
    {
      measure.metric = self->other_metrics[i / 2];
      ballast_csv_add_number (csv, ballast_view_get_value (view, row, i % 2, &measure));
    }
}

/**
 * ballast_view_export_rows:
 * @self: a view
 * @rows: (array length=n_rows): the rows, in the order wanted
 * @n_rows: their number
 * @measure: the first metric, and the statistic of all
 * @other_metrics: (array length=n_other_metrics) (nullable): more metrics
 * @n_other_metrics: their number
 * @format: what separates the cells
 * @stream: where to write; it stays open
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: whether all was written
 */
gboolean
ballast_view_export_rows (BallastView *self, const guint *rows, guint n_rows, const BallastMeasure *measure,
                          const guint *other_metrics, guint n_other_metrics, BallastExportFormat format,
                          GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self) && measure != NULL && G_IS_OUTPUT_STREAM (stream), FALSE);

  Export export = { self, measure, other_metrics, n_other_metrics };

  return ballast_csv_write ((BallastCsvSource){ add_header, add_row, &export }, rows, n_rows, format, stream,
                            cancellable, error);
}
