#include "ballast-enum-types.h"
#include "comparison/ballast-aligned-view-private.h"
#include "views/ballast-csv-private.h"

typedef struct
{
  BallastAlignedView *view;
  BallastPairing *pairing;
} Export;

static void
add_value (const Export *self, BallastCsv *csv, guint row, guint trial, BallastAlignedKey key)
{
  ballast_csv_add_number (csv, ballast_aligned_view_get_value (self->view, row, self->pairing, trial, key));
}

/* Trials after the second have their columns at the end, under their own names. */
static const BallastAlignedKey later_keys[] = { BALLAST_ALIGNED_INCLUSIVE, BALLAST_ALIGNED_EXCLUSIVE,
                                                BALLAST_ALIGNED_CHANGE, BALLAST_ALIGNED_RATIO };

static void
add_header (gconstpointer data, BallastCsv *csv)
{
  const Export *self = data;

  g_string_append (csv->text, "depth,kind,name,full_name,base_inclusive,other_inclusive,base_exclusive,"
                              "other_exclusive,change,ratio");
  g_strdelimit (csv->text->str, ",", csv->separator);
  for (guint trial = 2; trial < self->view->n_trials; trial++)
    for (guint i = 0; i < G_N_ELEMENTS (later_keys); i++)
      {
        g_autofree char *title = g_strjoin (" ", self->view->comparison->labels[trial],
                                            ballast_get_nick (BALLAST_TYPE_ALIGNED_KEY, later_keys[i]), NULL);

        ballast_csv_add_text (csv, title);
      }
}

static void
add_row (gconstpointer data, BallastCsv *csv, guint row)
{
  const Export *self = data;
  guint source_row = 0;
  BallastView *source = ballast_aligned_view_get_source (self->view, row, &source_row);

  ballast_csv_append_number (csv->text, ballast_aligned_view_get_depth (self->view, row));
  ballast_csv_add_text (csv, ballast_get_nick (BALLAST_TYPE_KIND, ballast_view_get_row_kind (source, source_row)));
  ballast_csv_add_text (csv, ballast_view_get_name (source, source_row));
  ballast_csv_add_text (csv, ballast_view_get_full_name (source, source_row));
  for (guint i = 0; i < 4; i++)
    add_value (self, csv, row, i % 2, i / 2);
  add_value (self, csv, row, 1, BALLAST_ALIGNED_CHANGE);
  add_value (self, csv, row, 1, BALLAST_ALIGNED_RATIO);
  for (guint trial = 2; trial < self->view->n_trials; trial++)
    for (guint i = 0; i < G_N_ELEMENTS (later_keys); i++)
      add_value (self, csv, row, trial, later_keys[i]);
}

/**
 * ballast_aligned_view_export_rows:
 * @self: an aligned view of two or more trials
 * @rows: (array length=n_rows): the rows, in the order wanted
 * @n_rows: their number
 * @pairing: the metrics and the statistic
 * @format: what separates the cells
 * @stream: where to write; it stays open
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: whether all was written
 */
gboolean
ballast_aligned_view_export_rows (BallastAlignedView *self, const guint *rows, guint n_rows, BallastPairing *pairing,
                                  BallastExportFormat format, GOutputStream *stream, GCancellable *cancellable,
                                  GError **error)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self) && self->n_trials > 1 && G_IS_OUTPUT_STREAM (stream), FALSE);

  Export export = { self, pairing };

  return ballast_csv_write ((BallastCsvSource){ add_header, add_row, &export }, rows, n_rows, format, stream,
                            cancellable, error);
}
